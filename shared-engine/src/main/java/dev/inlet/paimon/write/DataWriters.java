package dev.inlet.paimon.write;

import dev.inlet.paimon.Cached;
import dev.inlet.paimon.layout.PartContext;
import dev.inlet.paimon.layout.TableLayout;
import dev.inlet.port.CatalogTable;
import dev.inlet.rows.BlobCell;
import dev.inlet.table.InvalidTable;
import java.util.Optional;
import org.apache.paimon.table.FileStoreTable;

/** Chooses how a table's rows are routed and written. */
public final class DataWriters {
    private DataWriters() {}

    /** Opens the only writer of a table. */
    public static DataWriter open(CatalogTable table, long firstSequence, long memoryBytes) {
        return open(table, PartContext.alone(table, firstSequence), memoryBytes);
    }

    /**
     * Opens a writer. That calls storage only for a table with fixed buckets that has been altered. The writer makes all
     * its later calls from the thread that calls it.
     *
     * @param memoryBytes the heap that the writer may fill; it holds no batch beyond the call that brings it
     * @throws InvalidTable if there is a {@link #refusal}
     */
    public static DataWriter open(CatalogTable table, PartContext context, long memoryBytes) {
        return open(table, context, memoryBytes, BlobCell.Opener.NONE);
    }

    /** The same, for rows with payloads that lie elsewhere. */
    public static DataWriter open(CatalogTable table, PartContext context, long memoryBytes, BlobCell.Opener payloads) {
        Optional<String> refusal = refusal(table);
        if (refusal.isPresent()) {
            throw new InvalidTable(refusal.get());
        }
        CatalogTable cached = Cached.table(table);
        FileStoreTable paimon = (FileStoreTable) cached.paimon();
        TrackedFiles files = new TrackedFiles(paimon.fileIO());
        TableLayout layout = TableLayout.of(cached);
        BlobRows blobs = new BlobRows(paimon.rowType(), payloads);
        Encoding encoding = ColumnarTables.include(paimon) && !layout.postpones()
                ? new ColumnarEncoding(paimon, files, memoryBytes)
                : new RowEncoding(paimon, files, memoryBytes, layout.writerName(context), blobs);
        WaitingRows buckets = new WaitingRows(paimon, encoding, files, context.firstSequence());
        return new RoutingWriter(paimon, layout.routing(context, buckets), buckets, blobs);
    }

    /** Why this table cannot be written correctly, and what to do about it. */
    public static Optional<String> refusal(CatalogTable table) {
        return Refusals.of(table);
    }
}
