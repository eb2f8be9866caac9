package dev.inlet.streams;

import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.apache.paimon.append.AppendCompactTask;
import org.apache.paimon.deletionvectors.BitmapDeletionVector;
import org.apache.paimon.deletionvectors.DeletionVector;
import org.apache.paimon.deletionvectors.append.BaseAppendDeleteFileMaintainer;
import org.apache.paimon.index.IndexFileMeta;
import org.apache.paimon.io.CompactIncrement;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.io.DataIncrement;
import org.apache.paimon.manifest.FileKind;
import org.apache.paimon.manifest.IndexManifestEntry;
import org.apache.paimon.operation.BaseAppendFileStoreWrite;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.sink.BatchTableCommit;
import org.apache.paimon.table.sink.CommitMessage;
import org.apache.paimon.table.sink.CommitMessageImpl;
import org.apache.paimon.table.sink.TableWriteImpl;
import org.apache.paimon.table.source.DataSplit;

/** What Spark does to an append table without buckets, by the same calls of Paimon's. */
final class ForeignWork {
    private ForeignWork() {}

    static void compactAppendTable(FileStoreTable table) throws Exception {
        for (DataSplit split : table.newSnapshotReader().read().dataSplits()) {
            if (split.dataFiles().size() > 1) {
                try (TableWriteImpl<?> write = table.newWrite("compactor")) {
                    commit(
                            table,
                            new AppendCompactTask(split.partition(), split.dataFiles())
                                    .doCompact(table, (BaseAppendFileStoreWrite) write.getWrite()));
                }
            }
        }
    }

    /** Deletes a row of one file, and writes no data file. */
    static void deleteByVector(FileStoreTable table, Random random) throws Exception {
        DataSplit split = table.newSnapshotReader().read().dataSplits().stream()
                .min(Comparator.comparingInt(some -> some.partition().getInt(0)))
                .orElseThrow();
        DataFileMeta file = split.dataFiles().get(0);
        var vectors = BaseAppendDeleteFileMaintainer.forUnawareAppend(
                table.store().newIndexFileHandler(), table.snapshotManager().latestSnapshot(), split.partition());
        DeletionVector vector = new BitmapDeletionVector();
        vector.delete(random.nextInt((int) file.rowCount()));
        vectors.notifyNewDeletionVector(file.fileName(), vector);
        List<IndexManifestEntry> indexes = vectors.persist();
        DataIncrement change = new DataIncrement(
                List.of(), List.of(), List.of(), of(FileKind.ADD, indexes), of(FileKind.DELETE, indexes));
        commit(
                table,
                new CommitMessageImpl(
                        split.partition(), split.bucket(), null, change, CompactIncrement.emptyIncrement()));
    }

    private static List<IndexFileMeta> of(FileKind kind, List<IndexManifestEntry> entries) {
        return entries.stream()
                .filter(entry -> entry.kind() == kind)
                .map(IndexManifestEntry::indexFile)
                .toList();
    }

    private static void commit(FileStoreTable table, CommitMessage message) throws Exception {
        try (BatchTableCommit commit = table.newBatchWriteBuilder().newCommit()) {
            commit.commit(List.of(message));
        }
    }
}
