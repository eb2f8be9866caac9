package dev.inlet.paimon.layout;

import org.apache.paimon.table.FileStoreTable;

/** A fixed number of buckets. A row's bucket follows from the row alone, so any number of writers can share one. */
record FixedLayout(FileStoreTable table) implements TableLayout {
    @Override
    public boolean ordered() {
        return !table.primaryKeys().isEmpty();
    }

    @Override
    public Routing routing(PartContext context, Buckets buckets) {
        return new DirectRouting(new FixedBuckets(table), buckets);
    }
}
