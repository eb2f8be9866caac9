package dev.inlet.paimon.maintain;

import dev.inlet.paimon.PreparedWork;
import dev.inlet.paimon.Snapshots;
import dev.inlet.paimon.layout.BucketId;
import dev.inlet.port.CatalogTable;
import java.util.Collections;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.paimon.Snapshot;
import org.apache.paimon.deletionvectors.DeletionVectorsIndexFile;
import org.apache.paimon.manifest.SimpleFileEntry;
import org.apache.paimon.table.BucketMode;
import org.apache.paimon.table.FileStoreTable;

/** Compares what compactions have made of a primary-key table at two snapshots. */
public final class CompactedLevels {
    private final FileStoreTable table;
    private final Snapshots snapshots;
    private final CompactionRules rules;

    public CompactedLevels(CatalogTable table) {
        this.table = (FileStoreTable) table.paimon();
        this.snapshots = new Snapshots(table);
        this.rules = new CompactionRules(table);
    }

    /**
     * Whether anyone has compacted one of the work's buckets between the two. A compaction that looks keys up has relied
     * on levels that it does not rewrite, so Paimon sees no conflict when they change, and would show a key twice.
     */
    public boolean haveChangedUnder(PreparedWork work, long planned, long latest) {
        // Paimon checks an append table's deletion vectors for conflicts only where it has no buckets.
        boolean unchecked = table.primaryKeys().isEmpty()
                ? table.coreOptions().deletionVectorsEnabled() && table.bucketMode() != BucketMode.BUCKET_UNAWARE
                : table.coreOptions().needLookup();
        if (planned == latest || !unchecked) {
            return false;
        }
        Set<BucketId> buckets = work.messages().stream()
                .map(message -> new BucketId(message.partition(), message.bucket()))
                .collect(Collectors.toSet());
        return snapshots.read(planned).isEmpty() || !compacted(planned, buckets).equals(compacted(latest, buckets));
    }

    /** Whether the latest snapshot still has a file that no compaction has taken up, from that snapshot or before. */
    public boolean lagBehind(long snapshot) {
        Set<String> waiting =
                snapshots.latest().map(latest -> uncompacted(latest.id())).orElse(Set.of());
        return !waiting.isEmpty()
                && (snapshots.read(snapshot).isEmpty() || !Collections.disjoint(waiting, uncompacted(snapshot)));
    }

    private Set<String> uncompacted(long snapshot) {
        return table.store().newScan().withSnapshot(snapshot).withLevel(0).readSimpleEntries().stream()
                .filter(file -> file.bucket() == BucketMode.POSTPONE_BUCKET || rules.hidesLevelZero())
                .map(SimpleFileEntry::fileName)
                .collect(Collectors.toSet());
    }

    /** The buckets' files above level 0, each with its level, and their deletion vectors. */
    private Set<String> compacted(long id, Set<BucketId> buckets) {
        Snapshot snapshot = table.snapshot(id);
        Stream<String> files = BucketId.filesInPartitionsOf(buckets, table, id)
                .filter(file -> file.level() > 0 && buckets.contains(new BucketId(file.partition(), file.bucket())))
                .map(file -> file.level() + "/" + file.fileName());
        Stream<String> vectors =
                table
                        .store()
                        .newIndexFileHandler()
                        .scan(snapshot, DeletionVectorsIndexFile.DELETION_VECTORS_INDEX)
                        .stream()
                        .filter(index -> buckets.contains(new BucketId(index.partition(), index.bucket())))
                        .map(index -> index.indexFile().fileName());
        return Stream.concat(files, vectors).collect(Collectors.toSet());
    }
}
