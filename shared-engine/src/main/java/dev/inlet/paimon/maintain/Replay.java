package dev.inlet.paimon.maintain;

import dev.inlet.table.MergeRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.KeyValue;
import org.apache.paimon.KeyValueFileStore;
import org.apache.paimon.bucket.BucketFunction;
import org.apache.paimon.codegen.CodeGenUtils;
import org.apache.paimon.codegen.Projection;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.io.CompactIncrement;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.io.DataFilePathFactory;
import org.apache.paimon.io.DataIncrement;
import org.apache.paimon.io.KeyValueFileReaderFactory;
import org.apache.paimon.operation.FileStoreWrite;
import org.apache.paimon.options.MemorySize;
import org.apache.paimon.postpone.BucketFiles;
import org.apache.paimon.reader.RecordReaderIterator;
import org.apache.paimon.table.BucketMode;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.sink.CommitMessage;
import org.apache.paimon.table.sink.CommitMessageImpl;
import org.apache.paimon.table.sink.TableWriteImpl;
import org.apache.paimon.types.RowKind;

/**
 * Writes a task's postponed rows into real buckets, file after file, and compacts those. It goes in below Paimon's
 * table writer, which would apply column defaults and {@code rowkind.field} a second time.
 *
 * @param table with the task's number of buckets
 */
record Replay(FileStoreTable table, FileStoreWrite<KeyValue> write, CommitMessage task) {
    private static final MemorySize MAX_BUFFER = MemorySize.ofMebiBytes(128);

    /** The table as its real buckets see it. Rows that fill the buffer become files, since a function has little disk. */
    static FileStoreTable target(FileStoreTable table, CommitMessage task) {
        long buffer = Math.min(MAX_BUFFER.getBytes(), table.coreOptions().writeBufferSize());
        // A task for one real bucket names no number, and its writer takes that of the bucket's files.
        int count = Objects.requireNonNullElse(task.totalBuckets(), task.bucket() + 1);
        return table.copy(Map.of(
                CoreOptions.BUCKET.key(), Integer.toString(count),
                CoreOptions.WRITE_BUFFER_SIZE.key(), Long.toString(buffer),
                CoreOptions.WRITE_BUFFER_SPILLABLE.key(), "false"));
    }

    @SuppressWarnings("unchecked") // A table with a primary key writes nothing else.
    static Replay of(FileStoreTable target, TableWriteImpl<?> write, CommitMessage task) {
        return new Replay(target, (FileStoreWrite<KeyValue>) write.getWrite(), task);
    }

    /** Describes it all as one compaction, so that the rows leave the postponed files as they enter the buckets. */
    List<CommitMessage> run(boolean full) throws Exception {
        Map<Integer, Long> deletes = MergeRules.of(table).needsDeletesKept() ? writeDeletesAhead() : Map.of();
        Set<Integer> buckets = new TreeSet<>(writeRows(row -> true).keySet());
        if (full) {
            IntStream.range(0, count()).forEach(buckets::add);
        }
        for (int bucket : buckets) {
            write.compact(task.partition(), bucket, full);
        }
        List<CommitMessage> messages = new ArrayList<>();
        for (CommitMessage written : write.prepareCommit(true, 0)) {
            BucketFiles files = new BucketFiles(paths(written.bucket()), table.fileIO());
            dropFirstInput((CommitMessageImpl) written, deletes.getOrDefault(written.bucket(), 0L));
            files.update((CommitMessageImpl) written);
            messages.add(files.makeMessage(written.partition(), written.bucket()));
        }
        messages.add(new CommitMessageImpl(
                task.partition(),
                BucketMode.POSTPONE_BUCKET,
                BucketMode.POSTPONE_BUCKET,
                DataIncrement.emptyIncrement(),
                new CompactIncrement(CompactionPlan.inputsOf(task), List.of(), List.of())));
        return messages;
    }

    /** Puts the deletes into files of their own, where no later row of their key swallows them. */
    private Map<Integer, Long> writeDeletesAhead() throws Exception {
        Map<Integer, Long> deletes = writeRows(row -> row.valueKind() == RowKind.DELETE);
        for (int bucket : deletes.keySet()) {
            write.compact(task.partition(), bucket, false);
        }
        return deletes;
    }

    /** Drops the input changelog of the rows that went ahead, which are logged again among the others. */
    private void dropFirstInput(CommitMessageImpl written, long rows) {
        DataIncrement increment = written.newFilesIncrement();
        long left = rows;
        while (left > 0 && !increment.changelogFiles().isEmpty()) {
            DataFileMeta file = increment.changelogFiles().remove(0);
            table.fileIO().deleteQuietly(paths(written.bucket()).toPath(file));
            left -= file.rowCount();
        }
    }

    private DataFilePathFactory paths(int bucket) {
        return table.store().pathFactory().createDataFilePathFactory(task.partition(), bucket);
    }

    /** Returns how many went to each bucket that got any. */
    private Map<Integer, Long> writeRows(Predicate<KeyValue> which) throws Exception {
        BinaryRow partition = task.partition();
        KeyValueFileReaderFactory readers = ((KeyValueFileStore) table.store())
                .newReaderFactoryBuilder()
                .buildWithoutDeletionVector(partition, BucketMode.POSTPONE_BUCKET);
        Projection bucketKey = CodeGenUtils.newProjection(
                table.rowType(), table.schema().projection(table.schema().bucketKeys()));
        BucketFunction function =
                BucketFunction.create(table.coreOptions(), table.schema().logicalBucketKeyType());
        int count = count();
        Map<Integer, Long> buckets = new TreeMap<>();
        for (DataFileMeta file : CompactionPlan.inputsOf(task)) {
            RecordReaderIterator<KeyValue> rows = new RecordReaderIterator<>(readers.createRecordReader(file));
            try (rows) {
                while (rows.hasNext()) {
                    KeyValue row = rows.next();
                    if (which.test(row)) {
                        int bucket = function.bucket(bucketKey.apply(row.value()), count);
                        buckets.merge(bucket, 1L, Long::sum);
                        write.write(partition, bucket, row);
                    }
                }
            }
        }
        return buckets;
    }

    private int count() {
        return Objects.requireNonNull(task.totalBuckets());
    }
}
