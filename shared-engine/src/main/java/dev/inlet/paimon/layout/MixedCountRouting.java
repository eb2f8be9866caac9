package dev.inlet.paimon.layout;

import dev.inlet.paimon.write.block.BlockLoader;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.sink.CommitMessage;
import org.apache.paimon.table.sink.CommitMessageImpl;

/**
 * Fixed buckets after their count has changed. A partition that has not been rescaled gets its rows by its old count, so
 * each key stays in its bucket. If it is rescaled before the commit, Paimon refuses that, and the batch is converted again.
 */
final class MixedCountRouting implements Routing {
    private final FixedBuckets function;
    private final int newCount;
    private final Map<BinaryRow, Integer> oldCounts;
    private final Buckets buckets;
    private final int[] bucketOfRow = new int[BlockLoader.MAX_ROWS];

    MixedCountRouting(FileStoreTable table, Map<BinaryRow, Integer> oldCounts, Buckets buckets) {
        this.function = new FixedBuckets(table);
        this.newCount = table.coreOptions().bucket();
        this.oldCounts = oldCounts;
        this.buckets = buckets;
    }

    @Override
    public void route(PartitionedRows rows) throws IOException {
        for (int row = 0; row < rows.size(); row++) {
            bucketOfRow[row] = function.among(countOf(rows.partition(row)), rows.block(), row);
        }
        buckets.add(rows, bucketOfRow);
    }

    @Override
    public List<CommitMessage> finish() throws IOException {
        return buckets.closeFiles().stream()
                .map(CommitMessageImpl.class::cast)
                .<CommitMessage>map(message -> new CommitMessageImpl(
                        message.partition(),
                        message.bucket(),
                        countOf(message.partition()),
                        message.newFilesIncrement(),
                        message.compactIncrement()))
                .toList();
    }

    private int countOf(BinaryRow partition) {
        return oldCounts.getOrDefault(partition, newCount);
    }
}
