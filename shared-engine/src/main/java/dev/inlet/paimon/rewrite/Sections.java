package dev.inlet.paimon.rewrite;

import dev.inlet.paimon.layout.BucketId;
import java.util.List;
import java.util.stream.Stream;
import org.apache.paimon.KeyValueFileStore;
import org.apache.paimon.io.CompactIncrement;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.io.DataIncrement;
import org.apache.paimon.mergetree.compact.IntervalPartition;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.sink.CommitMessage;
import org.apache.paimon.table.sink.CommitMessageImpl;

/**
 * Tasks over data files. A task is a commit message that would delete the files which must be read together: one file of
 * an append table, or those of a bucket whose key ranges overlap.
 */
final class Sections {
    private Sections() {}

    /** The tasks for one bucket's files. */
    static Stream<CommitMessage> of(FileStoreTable table, CommitMessage bucket, List<DataFileMeta> files) {
        Stream<List<DataFileMeta>> sections = table.store() instanceof KeyValueFileStore keyed
                ? new IntervalPartition(files, keyed.newKeyComparator())
                        .partition().stream().map(runs -> runs.stream()
                                .flatMap(run -> run.files().stream())
                                .toList())
                : files.stream().map(List::of);
        return sections.map(section -> in(bucket, new DataIncrement(List.of(), section, List.of())));
    }

    static List<DataFileMeta> inputsOf(CommitMessage task) {
        return incrementOf(task).deletedFiles();
    }

    static DataIncrement incrementOf(CommitMessage message) {
        return ((CommitMessageImpl) message).newFilesIncrement();
    }

    /** A message for the bucket of another. */
    static CommitMessage in(CommitMessage bucket, DataIncrement change) {
        return new CommitMessageImpl(
                bucket.partition(), bucket.bucket(), bucket.totalBuckets(), change, CompactIncrement.emptyIncrement());
    }

    static BucketId bucketOf(CommitMessage message) {
        return new BucketId(message.partition(), message.bucket());
    }
}
