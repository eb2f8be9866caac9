package dev.inlet.paimon.layout;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.codegen.CodeGenUtils;
import org.apache.paimon.codegen.Projection;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.options.Options;
import org.apache.paimon.reader.RecordReader;
import org.apache.paimon.table.CatalogEnvironment;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.FileStoreTableFactory;
import org.apache.paimon.table.sink.CommitMessage;
import org.apache.paimon.table.sink.CommitMessageImpl;
import org.apache.paimon.table.source.DataSplit;
import org.apache.paimon.table.source.DeletionFile;
import org.apache.paimon.table.source.InnerTableRead;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;

/** Reads the keys that a table would have if a part's files so far were committed on top of its basis. */
final class StoredKeys {
    /** A key in a file that was skipped would be stored a second time. */
    private static final Map<String, String> EVERY_FILE = Map.of(
            CoreOptions.SCAN_IGNORE_CORRUPT_FILE.key(), "false",
            CoreOptions.SCAN_IGNORE_LOST_FILE.key(), "false");

    private record StoredFile(DataFileMeta meta, @Nullable DeletionFile deletions) {}

    private final FileStoreTable table;
    private final PartContext context;

    /** By partition, bucket and name. */
    private final Map<BinaryRow, Map<Integer, Map<String, StoredFile>>> files = new LinkedHashMap<>();

    private boolean restored;

    StoredKeys(FileStoreTable table, PartContext context) {
        this.table = FileStoreTableFactory.createWithoutFallbackBranch(
                table.fileIO(),
                table.location(),
                table.schema(),
                Options.fromMap(EVERY_FILE),
                CatalogEnvironment.empty());
        this.context = context;
    }

    /** Adds this writer's own files, some of which it may have been given before. */
    void include(List<CommitMessage> written) {
        if (!restored) {
            restored = true;
            includeBasis();
            include(context.earlier());
        }
        for (CommitMessage message : written) {
            for (DataFileMeta file :
                    ((CommitMessageImpl) message).newFilesIncrement().newFiles()) {
                add(message.partition(), message.bucket(), new StoredFile(file, null));
            }
        }
    }

    void forget(Collection<BinaryRow> partitions) {
        partitions.forEach(files::remove);
    }

    boolean mayHold(KeyRanges wanted) {
        return files.values().stream()
                .flatMap(buckets -> buckets.values().stream())
                .flatMap(bucket -> bucket.values().stream())
                .anyMatch(file -> wanted.reach(file.meta()));
    }

    /** At least as many as each of the partition's buckets has keys. */
    Map<Integer, Long> sizes(BinaryRow partition) {
        Map<Integer, Long> sizes = new HashMap<>();
        files.getOrDefault(partition, Map.of()).forEach((bucket, stored) -> stored.values()
                .forEach(file -> sizes.merge(
                        bucket,
                        file.meta().rowCount() - file.meta().deleteRowCount().orElse(0L),
                        Long::sum)));
        return sizes;
    }

    /**
     * Gives each bucket's live keys to the consumer for that bucket, as binary rows of the whole primary key. Only the
     * wanted ones are sure to be given, and to be live: files that cannot hold one are left out of the merge.
     */
    void scan(KeyRanges wanted, Function<BucketId, Consumer<BinaryRow>> consumers) throws IOException {
        RowType keyType = table.rowType().project(table.primaryKeys());
        InnerTableRead read = table.newRead().withReadType(keyType);
        wanted.condition().ifPresent(read::withFilter);
        Projection binary = CodeGenUtils.newProjection(
                keyType, IntStream.range(0, keyType.getFieldCount()).toArray());
        for (Map.Entry<BinaryRow, Map<Integer, Map<String, StoredFile>>> partition : files.entrySet()) {
            for (Map.Entry<Integer, Map<String, StoredFile>> stored :
                    partition.getValue().entrySet()) {
                BucketId bucket = new BucketId(partition.getKey(), stored.getKey());
                List<StoredFile> reached = stored.getValue().values().stream()
                        .filter(file -> wanted.reach(file.meta()))
                        .toList();
                if (!reached.isEmpty()) {
                    Consumer<BinaryRow> keys = consumers.apply(bucket);
                    forEachRow(read.createReader(split(bucket, reached)), row -> keys.accept(binary.apply(row)));
                }
            }
        }
    }

    private void forEachRow(RecordReader<InternalRow> reader, Consumer<InternalRow> rows) throws IOException {
        try (reader) {
            for (RecordReader.RecordIterator<InternalRow> batch = reader.readBatch();
                    batch != null;
                    batch = reader.readBatch()) {
                for (InternalRow row = batch.next(); row != null; row = batch.next()) {
                    rows.accept(row);
                }
                batch.releaseBatch();
                context.pulse().run();
            }
        }
    }

    private DataSplit split(BucketId bucket, List<StoredFile> stored) {
        List<DeletionFile> deletions = new ArrayList<>();
        stored.forEach(file -> deletions.add(file.deletions()));
        return DataSplit.builder()
                .withSnapshot(context.basis().id())
                .withPartition(bucket.partition())
                .withBucket(bucket.bucket())
                .withBucketPath(table.store()
                        .pathFactory()
                        .bucketPath(bucket.partition(), bucket.bucket())
                        .toString())
                .withDataFiles(stored.stream().map(StoredFile::meta).toList())
                .withDataDeletionFiles(deletions)
                .rawConvertible(stored.size() == 1
                        && stored.get(0).meta().deleteRowCount().orElse(1L) == 0)
                .isStreaming(false)
                .build();
    }

    /** Unlike a reader's scan, this takes the files that no compaction has shown yet. */
    private void includeBasis() {
        if (context.basis().id() == 0) {
            return;
        }
        for (DataSplit split : table.newSnapshotReader()
                .withSnapshot(context.basis().id())
                .dropStats()
                .read()
                .dataSplits()) {
            for (int i = 0; i < split.dataFiles().size(); i++) {
                int index = i;
                DeletionFile deletions =
                        split.deletionFiles().map(all -> all.get(index)).orElse(null);
                add(
                        split.partition(),
                        split.bucket(),
                        new StoredFile(split.dataFiles().get(i), deletions));
            }
        }
    }

    private void add(BinaryRow partition, int bucket, StoredFile file) {
        files.computeIfAbsent(partition, none -> new TreeMap<>())
                .computeIfAbsent(bucket, none -> new LinkedHashMap<>())
                .put(file.meta().fileName(), file);
    }
}
