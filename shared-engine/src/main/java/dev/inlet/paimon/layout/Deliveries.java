package dev.inlet.paimon.layout;

import dev.inlet.paimon.write.block.Block;
import dev.inlet.paimon.write.block.BlockLoader;
import dev.inlet.paimon.write.block.Column;
import dev.inlet.paimon.write.block.KeyValues;
import java.io.IOException;
import java.util.List;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.types.RowKind;
import org.apache.paimon.types.RowType;

/** Gathers rows for their keys' homes. One that goes to another partition than its own takes that partition's values. */
final class Deliveries {
    private final Homes homes;
    private final Buckets buckets;
    private final RowType partitionType;
    private final int[] partitionColumns;
    private final Block otherPartitions;
    private final Block gathered;
    private final int[] rows = new int[BlockLoader.MAX_ROWS];

    /** Each row's partition values: in the source, or as a second block in {@code otherPartitions}. */
    private final int[] partitionRefs = new int[BlockLoader.MAX_ROWS];

    private final int[] partitionOfRow = new int[BlockLoader.MAX_ROWS];
    private final int[] bucketOfRow = new int[BlockLoader.MAX_ROWS];
    private final RowKind[] kinds = new RowKind[BlockLoader.MAX_ROWS];
    private Block source;
    private int size;

    Deliveries(FileStoreTable table, Homes homes, Buckets buckets) {
        this.homes = homes;
        this.buckets = buckets;
        this.partitionType = table.schema().logicalPartitionType();
        this.partitionColumns = table.rowType().getFieldIndices(table.partitionKeys());
        this.otherPartitions = new Block(partitionType);
        this.gathered = new Block(table.rowType());
        this.source = gathered;
    }

    /** Names the block that rows are added from, until the next flush. */
    void from(Block block) {
        source = block;
    }

    void add(int row, RowKind kind, int home, boolean elsewhere) throws IOException {
        rows[size] = row;
        kinds[size] = kind;
        partitionOfRow[size] = homes.partition(home);
        bucketOfRow[size] = homes.bucket(home);
        partitionRefs[size] = elsewhere ? Block.ref(1, otherPartitions.size()) : row;
        if (elsewhere) {
            KeyValues.append(homes.values(homes.partition(home)), partitionType, otherPartitions);
        }
        if (++size == BlockLoader.MAX_ROWS) {
            flush();
        }
    }

    void flush() throws IOException {
        gathered.clear();
        gathered.take(Block.byColumn(List.of(source)), rows, 0, size);
        for (int key = 0; key < partitionColumns.length && otherPartitions.size() > 0; key++) {
            Column[] choices = {source.column(partitionColumns[key]), otherPartitions.column(key)};
            gathered.column(partitionColumns[key]).clear();
            gathered.column(partitionColumns[key]).take(choices, partitionRefs, 0, size);
        }
        for (int row = 0; row < size; row++) {
            gathered.setKind(row, kinds[row]);
        }
        buckets.add(new PartitionedRows(gathered, partitionOfRow, homes::values), bucketOfRow);
        otherPartitions.clear();
        size = 0;
    }
}
