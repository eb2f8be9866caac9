package dev.inlet.paimon.write.block;

import java.util.Arrays;
import java.util.List;
import org.apache.paimon.types.RowKind;
import org.apache.paimon.types.RowType;

/** Some rows, with a column for each of the table's, and the kind of each. */
public final class Block {
    private static final int ROW_BITS = 14;

    /** The most rows of a block that {@link #ref} can tell apart. */
    public static final int MAX_REFERENCED_ROWS = 1 << ROW_BITS;

    /** A block is passed on at this size, however few its rows. */
    public static final int FULL_BYTES = 4 << 20;

    /** The table's columns, then the kinds. */
    private final Column[] columns;

    public Block(RowType type) {
        columns = new Column[type.getFieldCount() + 1];
        Arrays.setAll(columns, i -> i < width() ? Form.of(type.getTypeAt(i)).newColumn() : new KindColumn());
    }

    private Block(Column[] columns) {
        this.columns = columns;
    }

    /** Names a row among several blocks. A row of the first block is named by its number. */
    public static int ref(int block, int row) {
        return block << ROW_BITS | row;
    }

    public static int blockOf(int ref) {
        return ref >>> ROW_BITS;
    }

    public static int rowOf(int ref) {
        return ref & (MAX_REFERENCED_ROWS - 1);
    }

    /** For each column of the table, and last for the kinds, that column of every block. */
    public static Column[][] byColumn(List<Block> blocks) {
        Column[][] columns = new Column[blocks.get(0).columns.length][blocks.size()];
        for (int c = 0; c < columns.length; c++) {
            for (int b = 0; b < blocks.size(); b++) {
                columns[c][b] = blocks.get(b).columns[c];
            }
        }
        return columns;
    }

    public Column column(int index) {
        return columns[index];
    }

    public List<Column> columns() {
        return List.of(columns).subList(0, width());
    }

    public int width() {
        return columns.length - 1;
    }

    /** True only if every row is an insert. */
    public boolean onlyInserts() {
        return kinds().onlyInserts();
    }

    public RowKind kind(int row) {
        return kinds().get(row);
    }

    public void setKind(int row, RowKind kind) {
        kinds().set(row, kind);
    }

    KindColumn kinds() {
        return (KindColumn) columns[width()];
    }

    public int size() {
        return columns[0].size();
    }

    /** Appends the rows that {@code refs[start..end)} name, from blocks arranged {@link #byColumn}. */
    public void take(Column[][] from, int[] refs, int start, int end) {
        for (int c = 0; c < columns.length; c++) {
            columns[c].take(from[c], refs, start, end);
        }
    }

    /** Keeps only the rows that {@code rows[0..count)} name. */
    public void retain(int[] rows, int count) {
        Column[][] all = byColumn(List.of(copy()));
        clear();
        take(all, rows, 0, count);
    }

    public void clear() {
        for (Column column : columns) {
            column.clear();
        }
    }

    /** A copy with no unused room. */
    public Block copy() {
        Column[] copies = new Column[columns.length];
        Arrays.setAll(copies, i -> columns[i].copy());
        return new Block(copies);
    }

    public long memory() {
        long bytes = 0;
        for (Column column : columns) {
            bytes += column.memory();
        }
        return bytes;
    }

    public long usedBytes() {
        long bytes = 0;
        for (Column column : columns) {
            bytes += column.usedBytes();
        }
        return bytes;
    }
}
