package dev.inlet.paimon.rewrite;

import dev.inlet.paimon.PreparedWork;
import dev.inlet.port.CatalogTable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.table.BucketMode;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.sink.CommitMessage;
import org.apache.paimon.types.RowType;

/** How an overwrite's files differ from an append's, and which partitions they replace. */
public final class Overwrites {
    private Overwrites() {}

    /** The table without a changelog, which an overwrite does not publish, and with buckets that readers look in. */
    public static CatalogTable forWriting(CatalogTable table) {
        boolean logsInput = CoreOptions.fromMap(table.paimon().options()).changelogProducer()
                == CoreOptions.ChangelogProducer.INPUT;
        return withRealBuckets(logsInput ? with(table, CoreOptions.CHANGELOG_PRODUCER.key(), "none") : table);
    }

    /** A table that postpones its buckets, as one with the number of them that a new partition gets. */
    static CatalogTable withRealBuckets(CatalogTable table) {
        CoreOptions options = CoreOptions.fromMap(table.paimon().options());
        return options.bucket() == BucketMode.POSTPONE_BUCKET
                ? with(table, CoreOptions.BUCKET.key(), Integer.toString(options.postponeDefaultBucketNum()))
                : table;
    }

    private static CatalogTable with(CatalogTable source, String option, String value) {
        FileStoreTable table = (FileStoreTable) source.paimon();
        Map<String, String> options = new HashMap<>(table.schema().options());
        options.put(option, value);
        return source.with(table.copy(table.schema().copy(options)));
    }

    /** The partitions that the work has rows for. */
    public static List<BinaryRow> touchedBy(PreparedWork work) {
        return work.messages().stream().map(CommitMessage::partition).distinct().toList();
    }

    /** The partitions with these values, in the work and in a snapshot; 0 for none. */
    public static List<BinaryRow> selectedBy(Constants values, PreparedWork work, CatalogTable source, long snapshot) {
        FileStoreTable table = (FileStoreTable) source.paimon();
        RowType type = table.schema().logicalPartitionType();
        List<BinaryRow> stored = snapshot == 0
                ? List.of()
                : table.store().newScan().withSnapshot(snapshot).listPartitions();
        return Stream.concat(stored.stream(), touchedBy(work).stream())
                .filter(partition -> values.areIn(partition, type))
                .distinct()
                .toList();
    }

    public static boolean keysCrossPartitions(CatalogTable table) {
        return table.paimon() instanceof FileStoreTable paimon && paimon.bucketMode() == BucketMode.KEY_DYNAMIC;
    }
}
