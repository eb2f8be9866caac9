package dev.inlet.paimon.layout;

import dev.inlet.paimon.BucketCounts;
import java.util.Map;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.table.FileStoreTable;

/** A fixed number of buckets. A row's bucket follows from the row alone, so any number of writers can share one. */
record FixedLayout(FileStoreTable table) implements TableLayout {
    @Override
    public boolean ordered() {
        return !table.primaryKeys().isEmpty();
    }

    @Override
    public Routing routing(PartContext context, Buckets buckets) {
        Map<BinaryRow, Integer> oldCounts = BucketCounts.ofOldPartitions(table);
        return oldCounts.isEmpty()
                ? new DirectRouting(new FixedBuckets(table), buckets)
                : new MixedCountRouting(table, oldCounts, buckets);
    }
}
