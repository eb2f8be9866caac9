package dev.inlet.paimon.layout;

import dev.inlet.paimon.SnapshotFacts;
import dev.inlet.paimon.SnapshotMark;
import dev.inlet.paimon.Snapshots;
import dev.inlet.port.CatalogTable;
import java.util.List;
import org.apache.paimon.table.sink.CommitMessage;

/**
 * Where a writer stands in its batch and its table.
 *
 * @param part its index in the batch
 * @param shards 1 if the writer keeps all its rows; else the number of parts, which all read the same rows
 * @param basis the snapshot whose keys an indexed layout builds on; {@link SnapshotMark#NONE} for no keys
 * @param earlier for an indexed layout, what earlier invocations have prepared for this part, oldest first
 * @param pulse to be called during long work; it throws once the writer has lost its part
 */
public record PartContext(
        long ticket,
        int part,
        int shards,
        long firstSequence,
        SnapshotMark basis,
        List<CommitMessage> earlier,
        Runnable pulse) {

    /** For the only writer of a table. */
    public static PartContext alone(CatalogTable table, long firstSequence) {
        SnapshotMark basis = TableLayout.of(table).indexed() ? latest(table) : SnapshotMark.NONE;
        return new PartContext(0, 0, 1, firstSequence, basis, List.of(), () -> {});
    }

    public static SnapshotMark latest(CatalogTable table) {
        return new Snapshots(table).latest().map(SnapshotFacts::mark).orElse(SnapshotMark.NONE);
    }

    int shard() {
        return shards == 1 ? 0 : part;
    }
}
