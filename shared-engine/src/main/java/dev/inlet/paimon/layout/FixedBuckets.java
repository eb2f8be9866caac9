package dev.inlet.paimon.layout;

import dev.inlet.paimon.write.block.Block;
import dev.inlet.paimon.write.block.KeyProjection;
import org.apache.paimon.bucket.BucketFunction;
import org.apache.paimon.table.FileStoreTable;

/** A fixed number of buckets, among which the table's own bucket function chooses. */
public final class FixedBuckets implements DirectRouting.Choice {
    private final KeyProjection key;
    private final BucketFunction function;
    private final int count;

    public FixedBuckets(FileStoreTable table) {
        key = new KeyProjection(table.rowType(), table.schema().bucketKeys());
        function = BucketFunction.create(table.coreOptions(), table.schema().logicalBucketKeyType());
        count = table.coreOptions().bucket();
    }

    @Override
    public void choose(Block rows, int[] buckets) {
        for (int row = 0; row < rows.size(); row++) {
            buckets[row] = among(count, rows, row);
        }
    }

    int among(int buckets, Block rows, int row) {
        return function.bucket(key.of(rows, row), buckets);
    }
}
