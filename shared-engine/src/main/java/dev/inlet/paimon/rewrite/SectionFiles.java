package dev.inlet.paimon.rewrite;

import dev.inlet.paimon.layout.BucketId;
import dev.inlet.paimon.maintain.WatchedFiles;
import dev.inlet.paimon.write.PaimonWrites;
import dev.inlet.port.CatalogTable;
import dev.inlet.port.Outage;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.KeyValue;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.deletionvectors.DeletionVectorsIndexFile;
import org.apache.paimon.index.IndexFileHandler;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.io.DataIncrement;
import org.apache.paimon.operation.FileStoreWrite;
import org.apache.paimon.reader.RecordReader;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.sink.CommitMessage;
import org.apache.paimon.table.source.DataSplit;
import org.apache.paimon.table.source.DeletionFile;
import org.apache.paimon.table.source.InnerTableRead;
import org.apache.paimon.types.RowKind;
import org.apache.paimon.utils.ProjectedRow;

/** Reads the merged rows of tasks, and writes rows straight into their buckets, in bounded memory. */
final class SectionFiles {
    private final WatchedFiles files;
    private final FileStoreTable table;
    private final long snapshot;
    private final Runnable pulse;
    private final Map<BucketId, Map<String, DeletionFile>> vectors = new HashMap<>();

    /** {@code snapshot} has the deletion vectors that apply; 0 for files that are not committed. */
    SectionFiles(CatalogTable source, long snapshot, long memoryBytes, Runnable pulse) {
        Map<String, String> options =
                PaimonWrites.options(CoreOptions.fromMap(source.paimon().options()), memoryBytes);
        // Skipping a file that cannot be read would commit the loss of its rows.
        options.put(CoreOptions.SCAN_IGNORE_CORRUPT_FILE.key(), "false");
        options.put(CoreOptions.SCAN_IGNORE_LOST_FILE.key(), "false");
        this.files = new WatchedFiles(Overwrites.withRealBuckets(source), pulse);
        this.table = files.open(options);
        this.snapshot = snapshot;
        this.pulse = pulse;
    }

    /** Runs one task's reads and writes, and deletes what it has written if it fails. */
    <T> T guarded(Callable<T> task) {
        files.forgetCreated();
        try {
            return task.call();
        } catch (Exception error) {
            Outage.behind(error).ifPresent(outage -> {
                throw outage;
            });
            files.deleteCreated();
            throw error instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(error);
        }
    }

    InnerTableRead newRead() {
        return table.newRead();
    }

    /** Hands over the task's rows, in key order if they have keys, for as long as the taker asks for more. */
    void read(CommitMessage task, InnerTableRead read, Predicate<InternalRow> taker) throws IOException {
        List<DataFileMeta> inputs = Sections.inputsOf(task);
        DataSplit.Builder split = DataSplit.builder()
                .withSnapshot(snapshot)
                .withPartition(task.partition())
                .withBucket(task.bucket())
                .withBucketPath(table.store()
                        .pathFactory()
                        .bucketPath(task.partition(), task.bucket())
                        .toString())
                .withDataFiles(inputs)
                .rawConvertible(table.primaryKeys().isEmpty());
        if (snapshot > 0 && table.coreOptions().deletionVectorsEnabled()) {
            Map<String, DeletionFile> deleted = vectors.computeIfAbsent(Sections.bucketOf(task), this::vectorsOf);
            split.withDataDeletionFiles(
                    inputs.stream().map(file -> deleted.get(file.fileName())).toList());
        }
        try (RecordReader<InternalRow> reader = read.createReader(split.build())) {
            for (var batch = reader.readBatch(); batch != null; batch = reader.readBatch()) {
                pulse.run();
                for (InternalRow row = batch.next(); row != null; row = batch.next()) {
                    if (!taker.test(row)) {
                        return;
                    }
                }
                batch.releaseBatch();
            }
        }
    }

    private Map<String, DeletionFile> vectorsOf(BucketId id) {
        IndexFileHandler indexes = table.store().newIndexFileHandler();
        return indexes.dvIndex(id.partition(), id.bucket())
                .toDeletionFiles(indexes.scan(
                        table.snapshot(snapshot),
                        DeletionVectorsIndexFile.DELETION_VECTORS_INDEX,
                        id.partition(),
                        id.bucket()));
    }

    /** Files at the top level are read as they are, without a merge. Keys must not repeat among them, nor be deleted. */
    List<DataFileMeta> atTopLevel(List<DataFileMeta> sorted) {
        int top = table.coreOptions().numLevels() - 1;
        return table.primaryKeys().isEmpty()
                ? sorted
                : sorted.stream().map(file -> file.upgrade(top)).toList();
    }

    Writer writer(BinaryRow partition, int bucket, long firstSequence) {
        return new Writer(partition, bucket, firstSequence);
    }

    /** One bucket's new files. It goes in below Paimon's table writer, which would route rows and fill in defaults. */
    final class Writer implements AutoCloseable {
        private final BinaryRow partition;
        private final int bucket;
        private final FileStoreWrite<Object> write;
        private final ProjectedRow key =
                ProjectedRow.from(table.schema().projection(table.schema().trimmedPrimaryKeys()));
        private final boolean keyed = !table.primaryKeys().isEmpty();
        private final KeyValue record = new KeyValue();

        private Writer(BinaryRow partition, int bucket, long firstSequence) {
            this.partition = partition;
            this.bucket = bucket;
            this.write = PaimonWrites.start(table, "inlet", partition, bucket, firstSequence);
        }

        void add(InternalRow row, RowKind kind) {
            try {
                write.write(partition, bucket, keyed ? record.replace(key.replaceRow(row), kind, row) : row);
            } catch (Exception error) {
                throw new IllegalStateException(error);
            }
        }

        DataIncrement finish() throws Exception {
            List<CommitMessage> written = write.prepareCommit(false, 0);
            return written.isEmpty() ? DataIncrement.emptyIncrement() : Sections.incrementOf(written.get(0));
        }

        @Override
        public void close() throws IOException {
            try {
                write.close();
            } catch (Exception error) {
                throw new IOException(error);
            }
        }
    }
}
