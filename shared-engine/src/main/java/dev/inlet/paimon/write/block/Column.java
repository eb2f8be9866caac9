package dev.inlet.paimon.write.block;

import java.util.Arrays;

/** The values of one column, in arrays that grow. */
public abstract sealed class Column permits LongColumn, BytesColumn, KindColumn {
    /** The heap that a column and the headers of its arrays take, however few its values. */
    private static final int OVERHEAD_BYTES = 80;

    private static final boolean[] NO_NULLS = {};

    int size;

    /** Ends early where only values follow, so a column without nulls pays nothing for them. */
    private boolean[] nulls = NO_NULLS;

    private int nullCount;

    public final int size() {
        return size;
    }

    public final int nullCount() {
        return nullCount;
    }

    public final boolean isNull(int row) {
        return row < nulls.length && nulls[row];
    }

    /** Appends the rows that {@code refs[start..end)} name, as {@link Block#ref} numbers them. */
    public final void take(Column[] from, int[] refs, int start, int end) {
        takeValues(from, refs, start, end);
        if (anyNull(from)) {
            for (int i = start; i < end; i++) {
                if (from[Block.blockOf(refs[i])].isNull(Block.rowOf(refs[i]))) {
                    markNull(size + i - start);
                }
            }
        }
        size += end - start;
    }

    /** Forgets the values, and keeps the room. */
    public final void clear() {
        if (nullCount > 0) {
            Arrays.fill(nulls, false);
        }
        nullCount = 0;
        size = 0;
        forgetValues();
    }

    void forgetValues() {}

    /** The heap that this takes, unused room included. */
    public final long memory() {
        return OVERHEAD_BYTES + nulls.length + valueMemory();
    }

    /** The bytes that the values take. */
    public abstract long usedBytes();

    abstract void takeValues(Column[] from, int[] refs, int start, int end);

    abstract long valueMemory();

    abstract Column copyValues();

    /** A copy with no unused room. */
    final Column copy() {
        Column copy = copyValues();
        copy.size = size;
        copy.nullCount = nullCount;
        copy.nulls = nullCount == 0 ? NO_NULLS : Arrays.copyOf(nulls, size);
        return copy;
    }

    final void markNull(int row) {
        if (row >= nulls.length) {
            nulls = Arrays.copyOf(nulls, grown(nulls.length, row + 1));
        }
        nulls[row] = true;
        nullCount++;
    }

    static int grown(int capacity, int needed) {
        return Math.max(needed, capacity + (capacity >> 1));
    }

    private static boolean anyNull(Column[] columns) {
        for (Column column : columns) {
            if (column.nullCount > 0) {
                return true;
            }
        }
        return false;
    }
}
