package dev.inlet.paimon.layout;

import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.manifest.SimpleFileEntry;
import org.apache.paimon.table.FileStoreTable;

/** One bucket of one partition. */
public record BucketId(BinaryRow partition, int bucket) {
    public static Stream<SimpleFileEntry> filesInPartitionsOf(
            Collection<BucketId> buckets, FileStoreTable table, long snapshot) {
        List<BinaryRow> partitions =
                buckets.stream().map(BucketId::partition).distinct().toList();
        return table
                .store()
                .newScan()
                .withSnapshot(snapshot)
                .withPartitionFilter(partitions)
                .readSimpleEntries()
                .stream();
    }
}
