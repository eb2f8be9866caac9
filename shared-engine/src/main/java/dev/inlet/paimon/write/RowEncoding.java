package dev.inlet.paimon.write;

import dev.inlet.paimon.write.block.Block;
import dev.inlet.paimon.write.block.BlockRow;
import dev.inlet.table.MergeRules;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Map;
import java.util.Queue;
import java.util.function.Function;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.KeyValue;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.io.DataIncrement;
import org.apache.paimon.operation.FileStoreWrite;
import org.apache.paimon.options.Options;
import org.apache.paimon.table.BucketMode;
import org.apache.paimon.table.CatalogEnvironment;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.FileStoreTableFactory;
import org.apache.paimon.table.sink.CommitMessage;
import org.apache.paimon.table.sink.CommitMessageImpl;
import org.apache.paimon.types.RowKind;
import org.apache.paimon.utils.ProjectedRow;
import org.jspecify.annotations.Nullable;

/**
 * Writes through Paimon's own writer, a row at a time, which serves every type, format and merge engine. It goes in
 * below Paimon's table writer, which would put a column's default in the place of an explicit null.
 */
final class RowEncoding implements Encoding {
    private static final int BLOCK_ROWS = 4096;

    private final FileStoreTable table;
    private final BlobRows blobs;
    private final long memoryBytes;
    private final String name;

    /** Both are null unless the merge engine {@link MergeRules#needsDeletesKept needs deletes kept}. */
    private final @Nullable BareDeletes bareDeletes;

    private final @Nullable FileStoreTable withoutChangelog;

    RowEncoding(FileStoreTable source, TrackedFiles files, long memoryBytes, String name, BlobRows blobs) {
        this.blobs = blobs;
        this.name = name;
        this.memoryBytes = memoryBytes;
        Options options = Options.fromMap(PaimonWrites.options(source.coreOptions(), memoryBytes));
        table = FileStoreTableFactory.createWithoutFallbackBranch(
                files, source.location(), source.schema(), options, CatalogEnvironment.empty());
        boolean keepsDeletes = MergeRules.of(source).needsDeletesKept();
        bareDeletes = keepsDeletes ? new BareDeletes(source) : null;
        // Postponed rows are stored unmerged anyway.
        withoutChangelog = keepsDeletes && table.bucketMode() != BucketMode.POSTPONE_MODE
                ? table.copyWithoutTimeTravel(Map.of(CoreOptions.CHANGELOG_PRODUCER.key(), "none"))
                : null;
    }

    @Override
    public int blockRows() {
        return BLOCK_ROWS;
    }

    @Override
    public long bufferBytes() {
        return memoryBytes / 2;
    }

    @Override
    public BucketWriter open(BinaryRow partition, int bucket, long firstSequence) {
        if (table.primaryKeys().isEmpty()) {
            return new Writer<InternalRow>(partition, bucket, firstSequence, row -> row);
        }
        ProjectedRow key =
                ProjectedRow.from(table.schema().projection(table.schema().trimmedPrimaryKeys()));
        KeyValue record = new KeyValue();
        return new Writer<KeyValue>(
                partition, bucket, firstSequence, row -> record.replace(key.replaceRow(row), row.getRowKind(), row));
    }

    @Override
    public void close() {}

    private final class Writer<T> implements BucketWriter {
        private final BinaryRow partition;
        private final int bucket;
        private final Function<InternalRow, T> toRecord;
        private final Queue<Block> blocks = new ArrayDeque<>();
        private final DataIncrement written =
                new DataIncrement(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        private long nextSequence;
        private long memory;
        private @Nullable FileStoreWrite<T> write;

        Writer(BinaryRow partition, int bucket, long firstSequence, Function<InternalRow, T> toRecord) {
            this.partition = partition;
            this.bucket = bucket;
            this.nextSequence = firstSequence;
            this.toRecord = toRecord;
        }

        @Override
        public void add(Block rows) {
            Block copy = rows.copy();
            blocks.add(copy);
            memory += copy.memory();
        }

        @Override
        public long memory() {
            return memory;
        }

        @Override
        public boolean drain() throws IOException {
            // Rows with a key would only move to Paimon's sort buffer, and so free nothing.
            if (!table.primaryKeys().isEmpty()) {
                return false;
            }
            writeBlocks(false);
            return true;
        }

        @Override
        public DataIncrement finish() throws IOException {
            writeBlocks(true);
            return written;
        }

        private void writeBlocks(boolean closeFiles) throws IOException {
            try {
                if (withoutChangelog != null && blocks.stream().anyMatch(block -> !block.onlyInserts())) {
                    writeDeletesAlone(withoutChangelog);
                }
                while (!blocks.isEmpty()) {
                    writeRows(blocks.remove());
                }
                memory = 0;
                if (closeFiles && write != null) {
                    write.prepareCommit(false, 0).forEach(this::collect);
                    write.close();
                    write = null;
                }
            } catch (IOException | RuntimeException e) {
                throw e;
            } catch (Exception e) {
                throw new IOException(e);
            }
        }

        /**
         * Writes the deletes once more, to a file in which no later row of their key swallows them. Each is numbered no
         * higher than among all the rows, and so stays before those.
         */
        private void writeDeletesAlone(FileStoreTable into) throws Exception {
            FileStoreWrite<T> deletes = PaimonWrites.start(into, name, partition, bucket, nextSequence);
            for (Block block : blocks) {
                for (int i = 0; i < block.size(); i++) {
                    if (block.kind(i) == RowKind.DELETE) {
                        deletes.write(partition, bucket, record(block, i));
                    }
                }
            }
            deletes.prepareCommit(false, 0).forEach(this::collect);
            deletes.close();
        }

        private T record(Block block, int at) {
            InternalRow row = blobs.withBlobs(new BlockRow(block, at));
            return toRecord.apply(bareDeletes == null ? row : bareDeletes.strip(row));
        }

        private void writeRows(Block block) throws Exception {
            if (write == null) {
                write = PaimonWrites.start(table, name, partition, bucket, nextSequence);
            }
            for (int i = 0; i < block.size(); i++) {
                write.write(partition, bucket, record(block, i));
            }
            nextSequence += block.size();
        }

        private void collect(CommitMessage message) {
            DataIncrement increment = ((CommitMessageImpl) message).newFilesIncrement();
            for (DataFileMeta file : increment.newFiles()) {
                // With row tracking, zero asks the commit to put the snapshot's id there.
                written.newFiles()
                        .add(table.coreOptions().rowTrackingEnabled() ? file.assignSequenceNumber(0, 0) : file);
            }
            written.changelogFiles().addAll(increment.changelogFiles());
        }
    }
}
