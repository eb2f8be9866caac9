package dev.inlet.paimon.rewrite;

import dev.inlet.paimon.PreparedWork;
import dev.inlet.paimon.Snapshots;
import dev.inlet.paimon.layout.BucketId;
import dev.inlet.port.CatalogTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.paimon.Snapshot;
import org.apache.paimon.deletionvectors.DeletionVector;
import org.apache.paimon.deletionvectors.DeletionVectorsIndexFile;
import org.apache.paimon.index.IndexFileHandler;
import org.apache.paimon.index.IndexFileMeta;
import org.apache.paimon.io.CompactIncrement;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.io.DataIncrement;
import org.apache.paimon.manifest.IndexManifestEntry;
import org.apache.paimon.table.BucketMode;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.sink.CommitMessage;
import org.apache.paimon.table.sink.CommitMessageImpl;

/** The buckets that a statement's work changes, as its commit must see them. */
public final class EditedBuckets {
    private final FileStoreTable table;
    private final Snapshots snapshots;
    private final PreparedWork work;
    private final long planned;
    private final Set<BucketId> buckets;
    private final Set<String> removed;

    /** {@code planned} is the snapshot that the statement has read. */
    public EditedBuckets(CatalogTable table, PreparedWork work, long planned) {
        this.table = (FileStoreTable) table.paimon();
        this.snapshots = new Snapshots(table);
        this.work = work;
        this.planned = planned;
        this.buckets = work.messages().stream().map(Sections::bucketOf).collect(Collectors.toSet());
        this.removed = work.messages().stream()
                .flatMap(message -> Sections.inputsOf(message).stream())
                .map(DataFileMeta::fileName)
                .collect(Collectors.toSet());
    }

    /**
     * Whether others have changed what the work relies on, by that snapshot. What they have only added to an append table
     * simply comes after the statement, and a compaction does not disturb records that are added.
     */
    public boolean haveChangedBy(long latest) {
        if (planned == latest || buckets.isEmpty()) {
            return false;
        }
        if (latest < planned || snapshots.read(planned).isEmpty()) {
            return true;
        }
        boolean compactionsAreHarmless = removed.isEmpty() && table.bucketMode() != BucketMode.POSTPONE_MODE;
        return !(compactionsAreHarmless && onlyCompactedUpTo(latest))
                && !reliedOn(planned).equals(reliedOn(latest));
    }

    private boolean onlyCompactedUpTo(long latest) {
        return LongStream.rangeClosed(planned + 1, latest)
                .allMatch(id -> snapshots.read(id).isPresent()
                        && table.snapshot(id).commitKind() == Snapshot.CommitKind.COMPACT);
    }

    private Set<String> reliedOn(long snapshot) {
        Stream<String> files = BucketId.filesInPartitionsOf(buckets, table, snapshot)
                .filter(file -> table.primaryKeys().isEmpty()
                        ? removed.contains(file.fileName())
                        : buckets.contains(new BucketId(file.partition(), file.bucket())))
                .map(file -> file.level() + "/" + file.fileName());
        return Stream.concat(files, vectorFiles(snapshot).map(entry -> entry.indexFile()
                        .fileName()))
                .collect(Collectors.toSet());
    }

    /** The index files with a deletion vector of a file that is removed. */
    private Stream<IndexManifestEntry> vectorFiles(long snapshot) {
        if (removed.isEmpty() || !table.coreOptions().deletionVectorsEnabled()) {
            return Stream.empty();
        }
        return table
                .store()
                .newIndexFileHandler()
                .scan(table.snapshot(snapshot), DeletionVectorsIndexFile.DELETION_VECTORS_INDEX)
                .stream()
                .filter(entry -> !Collections.disjoint(
                        removed,
                        Objects.requireNonNull(entry.indexFile().dvRanges()).keySet()));
    }

    /**
     * The work, and the removal of its removed files' deletion vectors. Those share index files across parts, so the
     * vectors that stay are written here, once all parts are known.
     */
    public PreparedWork withVectorsRemoved() {
        IndexFileHandler indexes = table.store().newIndexFileHandler();
        List<CommitMessage> messages = new ArrayList<>(work.messages());
        vectorFiles(planned).forEach(entry -> {
            DeletionVectorsIndexFile index = indexes.dvIndex(entry.partition(), entry.bucket());
            Map<String, DeletionVector> left = new HashMap<>(index.readAllDeletionVectors(entry.indexFile()));
            left.keySet().removeAll(removed);
            List<IndexFileMeta> added = left.isEmpty() ? List.of() : List.of(index.writeSingleFile(left));
            DataIncrement change =
                    new DataIncrement(List.of(), List.of(), List.of(), added, List.of(entry.indexFile()));
            messages.add(new CommitMessageImpl(
                    entry.partition(), entry.bucket(), null, change, CompactIncrement.emptyIncrement()));
        });
        return new PreparedWork(messages);
    }
}
