package dev.inlet.ledger;

import dev.inlet.paimon.SnapshotMark;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one attempt at a part prepared.
 *
 * @param messages the key of the object that holds its commit messages; null if it wrote no file
 * @param schemaId the schema that its files were written in
 * @param tallies one for each load that it read, from {@code firstLoad} on
 * @param basis the snapshot whose keys decided its rows' buckets; null if none did
 */
public record Output(
        @Nullable String messages,
        long schemaId,
        int firstLoad,
        List<Tally> tallies,
        @Nullable SnapshotMark basis) {
    public Output(@Nullable String messages, long schemaId, int firstLoad, List<Tally> tallies) {
        this(messages, schemaId, firstLoad, tallies, null);
    }

    public long rows() {
        return tallies.stream().mapToLong(Tally::rows).sum();
    }
}
