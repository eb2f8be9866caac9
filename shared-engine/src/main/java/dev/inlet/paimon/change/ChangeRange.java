package dev.inlet.paimon.change;

import dev.inlet.paimon.SnapshotMark;

/**
 * All that decides which changes are read, and in which order. It is stored in the ledger.
 *
 * @param from the range holds the snapshots after this one
 * @param initial whether it is the rows of the table at {@code to} instead; {@code from} is then the same
 * @param schemaId every row is read in these columns, whichever it was written in
 * @param unitBytes about how much of a large change is read as one unit
 */
public record ChangeRange(
        StreamType type, SnapshotMark from, SnapshotMark to, boolean initial, long schemaId, long unitBytes) {}
