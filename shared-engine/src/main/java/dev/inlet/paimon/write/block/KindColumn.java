package dev.inlet.paimon.write.block;

import java.util.Arrays;
import org.apache.paimon.types.RowKind;

/** The kind of each row. Its array ends early where only inserts follow, so a block of inserts pays nothing for it. */
final class KindColumn extends Column {
    private static final byte[] ONLY_INSERTS = {};

    /** As {@link RowKind#toByteValue} has them, where an insert is 0. */
    private byte[] kinds = ONLY_INSERTS;

    boolean onlyInserts() {
        return kinds.length == 0;
    }

    RowKind get(int row) {
        return row < kinds.length ? RowKind.fromByteValue(kinds[row]) : RowKind.INSERT;
    }

    void set(int row, RowKind kind) {
        if (row >= kinds.length) {
            if (kind == RowKind.INSERT) {
                return;
            }
            kinds = Arrays.copyOf(kinds, grown(kinds.length, row + 1));
        }
        kinds[row] = kind.toByteValue();
    }

    /** Makes this a column of so many inserts. */
    void reset(int rows) {
        clear();
        size = rows;
    }

    @Override
    public long usedBytes() {
        return Math.min(size, kinds.length);
    }

    @Override
    void forgetValues() {
        kinds = ONLY_INSERTS;
    }

    @Override
    void takeValues(Column[] from, int[] refs, int start, int end) {
        if (anyChange(from)) {
            for (int i = start; i < end; i++) {
                set(size + i - start, ((KindColumn) from[Block.blockOf(refs[i])]).get(Block.rowOf(refs[i])));
            }
        }
    }

    @Override
    long valueMemory() {
        return kinds.length;
    }

    @Override
    Column copyValues() {
        KindColumn copy = new KindColumn();
        copy.kinds = onlyInserts() ? ONLY_INSERTS : Arrays.copyOf(kinds, size);
        return copy;
    }

    private static boolean anyChange(Column[] columns) {
        for (Column column : columns) {
            if (!((KindColumn) column).onlyInserts()) {
                return true;
            }
        }
        return false;
    }
}
