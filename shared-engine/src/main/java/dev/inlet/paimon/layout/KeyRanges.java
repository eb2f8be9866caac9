package dev.inlet.paimon.layout;

import dev.inlet.paimon.write.block.Block;
import dev.inlet.paimon.write.block.BlockRow;
import dev.inlet.paimon.write.block.KeyProjection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.paimon.KeyValueFileStore;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.predicate.Predicate;
import org.apache.paimon.predicate.PredicateBuilder;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeFamily;
import org.apache.paimon.types.DataTypeRoot;

/** Where the keys of some rows lie, so that files and pages which cannot hold one are left unread. */
final class KeyRanges {
    /** Rows that follow each other share a range, so that there are about so many. */
    private static final int RANGES = 1024;

    /** Up to so many keys are named to the reader, which then skips pages too. */
    private static final int MAX_NAMED = 256;

    private record Range(BinaryRow min, BinaryRow max) {}

    private final FileStoreTable table;
    private final List<Block> blocks;
    private final int rows;
    private final List<Range> ranges = new ArrayList<>();
    private final Comparator<InternalRow> order;

    /** Where the keys of these files lie. */
    static KeyRanges ofFiles(FileStoreTable table, List<DataFileMeta> files) {
        KeyRanges keys = new KeyRanges(table, List.of());
        files.forEach(file -> keys.ranges.add(new Range(file.minKey(), file.maxKey())));
        return keys;
    }

    KeyRanges(FileStoreTable table, List<Block> blocks) {
        this.table = table;
        this.blocks = blocks;
        this.rows = blocks.stream().mapToInt(Block::size).sum();
        this.order = ((KeyValueFileStore) table.store()).newKeyComparator();
        KeyProjection key = new KeyProjection(table.rowType(), table.schema().trimmedPrimaryKeys());
        int run = rows / RANGES + 1;
        for (Block block : blocks) {
            for (int start = 0; start < block.size(); start += run) {
                ranges.add(rangeOf(key, block, start, Math.min(block.size(), start + run)));
            }
        }
    }

    boolean reach(DataFileMeta file) {
        return ranges.stream()
                .anyMatch(range -> order.compare(range.min(), file.maxKey()) <= 0
                        && order.compare(range.max(), file.minKey()) >= 0);
    }

    /** A condition that holds for all the keys, if they are few and begin with a whole number or a text. */
    Optional<Predicate> condition() {
        int column = table.rowType()
                .getFieldIndex(table.schema().trimmedPrimaryKeys().get(0));
        DataType type = table.rowType().getTypeAt(column);
        if (blocks.isEmpty()
                || rows > MAX_NAMED
                || !(type.is(DataTypeFamily.INTEGER_NUMERIC) || type.is(DataTypeRoot.VARCHAR))) {
            return Optional.empty();
        }
        InternalRow.FieldGetter getter = InternalRow.createFieldGetter(type, column);
        List<Object> values = new ArrayList<>();
        for (Block block : blocks) {
            for (int row = 0; row < block.size(); row++) {
                values.add(getter.getFieldOrNull(new BlockRow(block, row)));
            }
        }
        return Optional.of(new PredicateBuilder(table.rowType()).in(column, values));
    }

    private Range rangeOf(KeyProjection key, Block block, int start, int end) {
        BinaryRow least = key.of(block, start).copy();
        BinaryRow greatest = least.copy();
        for (int row = start + 1; row < end; row++) {
            BinaryRow next = key.of(block, row);
            if (order.compare(next, greatest) > 0) {
                greatest = next.copy();
            } else if (order.compare(next, least) < 0) {
                least = next.copy();
            }
        }
        return new Range(least, greatest);
    }
}
