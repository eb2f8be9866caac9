package dev.inlet.paimon.layout;

import java.util.Arrays;

/** An append table without buckets. Paimon keeps all its files in bucket 0. */
record UnawareLayout() implements TableLayout {
    @Override
    public boolean ordered() {
        return false;
    }

    @Override
    public BucketRouting routing() {
        return (rows, partitionOfRow, buckets) -> Arrays.fill(buckets, 0, rows.size(), 0);
    }
}
