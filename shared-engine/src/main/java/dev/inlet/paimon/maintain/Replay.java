package dev.inlet.paimon.maintain;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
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
        return table.copy(Map.of(
                CoreOptions.BUCKET.key(), String.valueOf(task.totalBuckets()),
                CoreOptions.WRITE_BUFFER_SIZE.key(), Long.toString(buffer),
                CoreOptions.WRITE_BUFFER_SPILLABLE.key(), "false"));
    }

    @SuppressWarnings("unchecked") // A table with a primary key writes nothing else.
    static Replay of(FileStoreTable target, TableWriteImpl<?> write, CommitMessage task) {
        return new Replay(target, (FileStoreWrite<KeyValue>) write.getWrite(), task);
    }

    /** Describes it all as one compaction, so that the rows leave the postponed files as they enter the buckets. */
    List<CommitMessage> run(boolean full) throws Exception {
        Set<Integer> buckets = writeRows();
        if (full) {
            IntStream.range(0, count()).forEach(buckets::add);
        }
        for (int bucket : buckets) {
            write.compact(task.partition(), bucket, full);
        }
        List<CommitMessage> messages = new ArrayList<>();
        for (CommitMessage written : write.prepareCommit(true, 0)) {
            BucketFiles files = new BucketFiles(
                    table.store().pathFactory().createDataFilePathFactory(written.partition(), written.bucket()),
                    table.fileIO());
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

    /** Returns the buckets that got any. */
    private Set<Integer> writeRows() throws Exception {
        BinaryRow partition = task.partition();
        KeyValueFileReaderFactory readers = ((KeyValueFileStore) table.store())
                .newReaderFactoryBuilder()
                .buildWithoutDeletionVector(partition, BucketMode.POSTPONE_BUCKET);
        Projection bucketKey = CodeGenUtils.newProjection(
                table.rowType(), table.schema().projection(table.schema().bucketKeys()));
        BucketFunction function =
                BucketFunction.create(table.coreOptions(), table.schema().logicalBucketKeyType());
        int count = count();
        Set<Integer> buckets = new TreeSet<>();
        for (DataFileMeta file : CompactionPlan.inputsOf(task)) {
            RecordReaderIterator<KeyValue> rows = new RecordReaderIterator<>(readers.createRecordReader(file));
            try (rows) {
                while (rows.hasNext()) {
                    KeyValue row = rows.next();
                    int bucket = function.bucket(bucketKey.apply(row.value()), count);
                    buckets.add(bucket);
                    write.write(partition, bucket, row);
                }
            }
        }
        return buckets;
    }

    private int count() {
        return Objects.requireNonNull(task.totalBuckets());
    }
}
