package dev.inlet.paimon.maintain;

import dev.inlet.paimon.layout.BucketId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.paimon.io.CompactIncrement;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.io.DataIncrement;
import org.apache.paimon.table.BucketMode;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.PostponeUtils;
import org.apache.paimon.table.sink.CommitMessage;
import org.apache.paimon.table.sink.CommitMessageImpl;

/**
 * The tasks for a snapshot's postponed files: one for each partition, with its oldest files in commit order, and the
 * number of real buckets that Paimon gives the partition.
 *
 * @param more whether files are left for a later compaction
 */
record PostponedFiles(List<CommitMessage> tasks, boolean more) {
    /** These keep a task within one invocation. It takes one file at least. */
    private static final long MAX_ROWS = 20_000_000;

    private static final long MAX_BYTES = 1L << 30;
    private static final int MAX_FILES = 2000;

    /** Other engines number no postponed row, so their files come first, by age. */
    private static final Comparator<DataFileMeta> COMMIT_ORDER = Comparator.comparingLong(
                    DataFileMeta::minSequenceNumber)
            .thenComparingLong(DataFileMeta::creationTimeEpochMillis);

    static PostponedFiles of(FileStoreTable table, long snapshot, Map<BucketId, List<DataFileMeta>> buckets) {
        List<BucketId> waiting = buckets.keySet().stream()
                .filter(bucket -> bucket.bucket() == BucketMode.POSTPONE_BUCKET)
                .toList();
        if (waiting.isEmpty()) {
            return new PostponedFiles(List.of(), false);
        }
        PostponeUtils.PostponeBucketAssigner counts = PostponeUtils.createPostponeBucketAssigner(table, snapshot, 1);
        List<CommitMessage> tasks = new ArrayList<>();
        boolean more = false;
        for (BucketId bucket : waiting) {
            List<DataFileMeta> all = buckets.getOrDefault(bucket, List.of());
            List<DataFileMeta> taken = oldest(all);
            more |= taken.size() < all.size();
            tasks.add(new CommitMessageImpl(
                    bucket.partition(),
                    bucket.bucket(),
                    counts.assign(bucket.partition()),
                    DataIncrement.emptyIncrement(),
                    new CompactIncrement(taken, List.of(), List.of())));
        }
        return new PostponedFiles(tasks, more);
    }

    private static List<DataFileMeta> oldest(List<DataFileMeta> files) {
        List<DataFileMeta> taken = new ArrayList<>();
        long rows = 0;
        long bytes = 0;
        for (DataFileMeta file : files.stream().sorted(COMMIT_ORDER).toList()) {
            if (rows >= MAX_ROWS || bytes >= MAX_BYTES || taken.size() == MAX_FILES) {
                break;
            }
            taken.add(file);
            rows += file.rowCount();
            bytes += file.fileSize();
        }
        return taken;
    }
}
