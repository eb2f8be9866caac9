package dev.inlet.paimon.write;

import dev.inlet.paimon.write.block.BlockLoader;
import dev.inlet.port.CatalogTable;
import dev.inlet.rows.RowBatch;
import org.apache.paimon.table.FileStoreTable;

/** Refuses the rows that a writer would, for their partition or their kind of change, and writes nothing. */
public final class RowChecks {
    private final BlockLoader loader;
    private final RowKinds kinds;
    private final Partitions partitions;
    private final int[] partitionOfRow = new int[BlockLoader.MAX_ROWS];

    public RowChecks(CatalogTable table) {
        FileStoreTable paimon = (FileStoreTable) table.paimon();
        loader = new BlockLoader(paimon.rowType());
        kinds = new RowKinds(paimon);
        partitions = new Partitions(paimon);
    }

    public static boolean canRefuse(CatalogTable table) {
        return !table.paimon().partitionKeys().isEmpty()
                || !table.paimon().primaryKeys().isEmpty()
                || table.paimon().options().containsKey("rowkind.field");
    }

    /** Closes the batch. */
    public void check(RowBatch batch) {
        try (batch) {
            for (int start = 0; start < batch.size(); start += BlockLoader.MAX_ROWS) {
                int first = start;
                loader.load(batch, start, Math.min(BlockLoader.MAX_ROWS, batch.size() - start));
                partitions.number(
                        loader.block(),
                        kinds.settle(loader.block(), row -> batch.lines().applyAsLong(first + row)),
                        partitionOfRow);
            }
        }
    }
}
