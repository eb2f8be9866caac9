package dev.inlet.paimon;

import java.util.HashMap;
import java.util.Map;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.table.FileStoreTable;

/** A changed {@code bucket} option holds for new partitions. An old one keeps its count until an engine rescales it. */
public final class BucketCounts {
    private BucketCounts() {}

    /** Only then can a partition hold files of another bucket count, and looking for those reads the manifests. */
    public static boolean haveChanged(FileStoreTable table) {
        int buckets = table.schema().numBuckets();
        return buckets > 0
                && table.schema().id() > 0
                && table.schemaManager().listAll().stream().anyMatch(schema -> schema.numBuckets() != buckets);
    }

    /** The partitions whose files have another count than the table's option. */
    public static Map<BinaryRow, Integer> ofOldPartitions(FileStoreTable table) {
        Map<BinaryRow, Integer> counts = new HashMap<>();
        int wanted = table.schema().numBuckets();
        if (haveChanged(table)) {
            table.store().newScan().dropStats().readFileIterator().forEachRemaining(entry -> {
                if (entry.totalBuckets() > 0 && entry.totalBuckets() != wanted) {
                    counts.putIfAbsent(entry.partition(), entry.totalBuckets());
                }
            });
        }
        return counts;
    }
}
