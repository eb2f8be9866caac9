package dev.inlet.paimon.layout;

import dev.inlet.paimon.write.block.Block;
import java.util.function.IntFunction;
import org.apache.paimon.data.BinaryRow;

/** Chooses the bucket of each row within its partition. */
public interface BucketRouting {
    /** Stores each row's bucket at that row of {@code buckets}. */
    void route(Block rows, IntFunction<BinaryRow> partitionOfRow, int[] buckets);
}
