package dev.inlet.paimon.layout;

import dev.inlet.paimon.write.block.Block;
import dev.inlet.paimon.write.block.BlockLoader;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.paimon.table.sink.CommitMessage;

/** Passes rows on at once, where a row alone says which bucket it goes to. */
final class DirectRouting implements Routing {
    interface Choice {
        /** Stores each row's bucket at that row of {@code buckets}. */
        void choose(Block rows, int[] buckets);

        static Choice always(int bucket) {
            return (rows, buckets) -> Arrays.fill(buckets, 0, rows.size(), bucket);
        }
    }

    private final Choice choice;
    private final Buckets buckets;
    private final int[] bucketOfRow = new int[BlockLoader.MAX_ROWS];

    DirectRouting(Choice choice, Buckets buckets) {
        this.choice = choice;
        this.buckets = buckets;
    }

    @Override
    public void route(PartitionedRows rows) throws IOException {
        choice.choose(rows.block(), bucketOfRow);
        buckets.add(rows, bucketOfRow);
    }

    @Override
    public List<CommitMessage> finish() throws IOException {
        return buckets.closeFiles();
    }
}
