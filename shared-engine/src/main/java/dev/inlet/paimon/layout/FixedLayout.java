package dev.inlet.paimon.layout;

import dev.inlet.paimon.BucketCounts;
import dev.inlet.port.CatalogTable;
import java.util.Map;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.table.FileStoreTable;

/** A fixed number of buckets. A row's bucket follows from the row alone, so any number of writers can share one. */
record FixedLayout(CatalogTable source) implements TableLayout {
    @Override
    public boolean ordered() {
        return !source.paimon().primaryKeys().isEmpty();
    }

    @Override
    public Routing routing(PartContext context, Buckets buckets) {
        FileStoreTable table = (FileStoreTable) source.paimon();
        Map<BinaryRow, Integer> oldCounts = BucketCounts.ofOldPartitions(source);
        return oldCounts.isEmpty()
                ? new DirectRouting(new FixedBuckets(table), buckets)
                : new MixedCountRouting(table, oldCounts, buckets);
    }
}
