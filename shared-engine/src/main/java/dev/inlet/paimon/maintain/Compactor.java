package dev.inlet.paimon.maintain;

import dev.inlet.port.CatalogTable;
import dev.inlet.port.Outage;
import dev.inlet.table.MergeRules;
import java.util.List;
import java.util.Map;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.append.AppendCompactTask;
import org.apache.paimon.disk.IOManager;
import org.apache.paimon.operation.BaseAppendFileStoreWrite;
import org.apache.paimon.operation.FileSystemWriteRestore;
import org.apache.paimon.options.MemorySize;
import org.apache.paimon.shade.guava30.com.google.common.util.concurrent.MoreExecutors;
import org.apache.paimon.table.BucketMode;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.sink.CommitMessage;
import org.apache.paimon.table.sink.CommitMessageImpl;
import org.apache.paimon.table.sink.TableWriteImpl;
import org.apache.paimon.utils.SegmentsCache;

/** Runs the tasks of a plan with Paimon's own writers, on the calling thread and against the plan's snapshot. */
public final class Compactor {
    private static final MemorySize MANIFEST_CACHE = MemorySize.ofMebiBytes(32);

    /** A compaction that skipped a file it cannot read would commit the loss of its rows. */
    private static final Map<String, String> COMPACTING = Map.of(
            CoreOptions.WRITE_ONLY.key(), "false",
            CoreOptions.LOOKUP_COMPACT.key(), "radical",
            CoreOptions.SCAN_IGNORE_CORRUPT_FILE.key(), "false",
            CoreOptions.SCAN_IGNORE_LOST_FILE.key(), "false");

    private final WatchedFiles files;
    private final FileStoreTable table;
    private final long snapshot;
    private final boolean full;

    /** {@code pulse} is called at every read and write. */
    public Compactor(CatalogTable table, long snapshot, boolean full, Runnable pulse) {
        this.files = new WatchedFiles(table, pulse);
        this.table = files.open(COMPACTING);
        this.table.setManifestCache(SegmentsCache.create(MANIFEST_CACHE, MANIFEST_CACHE.getBytes() / 8));
        this.snapshot = snapshot;
        // Short of a lookup, merging only the newer runs would turn a delete and an insert into an update of the old
        // row.
        this.full = full
                || (MergeRules.of(this.table).needsDeletesKept()
                        && !this.table.coreOptions().needLookup());
    }

    /** Describes the files that it has written. If it throws, it has deleted them, unless the store is out. */
    public List<CommitMessage> run(CommitMessage task) {
        files.forgetCreated();
        boolean replays = task.bucket() == BucketMode.POSTPONE_BUCKET;
        // Paimon's writer for a table that postpones its buckets takes no real one.
        FileStoreTable target = table.bucketMode() == BucketMode.POSTPONE_MODE ? Replay.target(table, task) : table;
        try (IOManager scratch = IOManager.create(System.getProperty("java.io.tmpdir"));
                TableWriteImpl<?> write = target.newWrite("inlet-compactor").withIOManager(scratch)) {
            if (replays) {
                return Replay.of(target, onThisThreadAndSnapshot(target, write), task)
                        .run(full);
            }
            if (table.coreOptions().dataEvolutionEnabled()) {
                return List.of(EvolvingFiles.run(table, task));
            }
            return table.bucketMode() == BucketMode.BUCKET_UNAWARE
                    ? List.of(new AppendCompactTask(task.partition(), CompactionPlan.inputsOf(task))
                            .doCompact(table, (BaseAppendFileStoreWrite) write.getWrite()))
                    : compactBucket(target, task, write);
        } catch (Exception error) {
            Outage.behind(error).ifPresent(outage -> {
                throw outage;
            });
            files.deleteCreated();
            String folder = files.key(table.store().pathFactory().bucketPath(task.partition(), task.bucket()));
            throw new IllegalStateException("could not compact " + folder + ": " + Failures.rootOf(error), error);
        }
    }

    private TableWriteImpl<?> onThisThreadAndSnapshot(FileStoreTable target, TableWriteImpl<?> write) {
        // Rows stay in their bucket, so a partition that waits to be rescaled can be compacted too.
        write.getWrite().withIgnoreNumBucketCheck(true);
        write.withCompactExecutor(MoreExecutors.newDirectExecutorService())
                .withWriteRestore(new FileSystemWriteRestore(
                        target.coreOptions(),
                        target.snapshotManager(),
                        target.store().newScan(),
                        target.store().newIndexFileHandler(),
                        snapshot));
        return write;
    }

    private List<CommitMessage> compactBucket(FileStoreTable target, CommitMessage task, TableWriteImpl<?> write)
            throws Exception {
        onThisThreadAndSnapshot(target, write).compact(task.partition(), task.bucket(), full);
        List<CommitMessage> messages = write.prepareCommit(true, 0);
        if (messages.stream()
                .anyMatch(message ->
                        !((CommitMessageImpl) message).newFilesIncrement().isEmpty())) {
            throw new IllegalStateException("its indexes would take a snapshot of their own");
        }
        return messages;
    }
}
