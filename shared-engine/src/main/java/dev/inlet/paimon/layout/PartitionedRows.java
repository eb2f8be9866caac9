package dev.inlet.paimon.layout;

import dev.inlet.paimon.write.block.Block;
import java.util.function.IntFunction;
import org.apache.paimon.data.BinaryRow;

/**
 * Some rows, each with the number of its partition.
 *
 * @param partitions gives the partition of a number. The numbers are small, and hold for all rows from the same sender.
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared, and an array is what keeps routing fast.
public record PartitionedRows(Block block, int[] partitionOfRow, IntFunction<BinaryRow> partitions) {
    public int size() {
        return block.size();
    }

    BinaryRow partition(int row) {
        return partitions.apply(partitionOfRow[row]);
    }
}
