package dev.inlet.paimon;

import dev.inlet.port.CatalogTable;
import java.util.HashMap;
import java.util.Map;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.table.FileStoreTable;

/** A changed {@code bucket} option holds for new partitions. An old one keeps its count until an engine rescales it. */
public final class BucketCounts {
    private BucketCounts() {}

    /** Only then can a partition hold files of another bucket count, and looking for those reads the manifests. */
    public static boolean mayHaveChanged(CatalogTable table) {
        return ((FileStoreTable) table.paimon()).schema().numBuckets() > 0
                && table.history().mayHaveHadOtherBuckets(table);
    }

    /** The partitions whose files have another count than the table's option. */
    public static Map<BinaryRow, Integer> ofOldPartitions(CatalogTable source) {
        FileStoreTable table = (FileStoreTable) source.paimon();
        Map<BinaryRow, Integer> counts = new HashMap<>();
        int wanted = table.schema().numBuckets();
        if (mayHaveChanged(source)) {
            table.store().newScan().dropStats().readFileIterator().forEachRemaining(entry -> {
                if (entry.totalBuckets() > 0 && entry.totalBuckets() != wanted) {
                    counts.putIfAbsent(entry.partition(), entry.totalBuckets());
                }
            });
        }
        return counts;
    }
}
