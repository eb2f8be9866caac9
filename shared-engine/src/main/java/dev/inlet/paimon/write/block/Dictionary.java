package dev.inlet.paimon.write.block;

import org.apache.paimon.data.BinaryRow;

/** Numbers distinct values from 0, in the order in which they first appear. */
public abstract sealed class Dictionary permits Dictionary.OfLongs, Dictionary.OfBytes {
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;
    private static final int FIRST_SLOTS = 16;

    /** An open-addressing table of ids plus one, at most a quarter full so that few probes miss. */
    int[] slots = new int[FIRST_SLOTS];

    int shift = Long.SIZE - Integer.numberOfTrailingZeros(FIRST_SLOTS);

    public static Dictionary of(Form form) {
        return form.isBytes() ? new OfBytes() : new OfLongs();
    }

    /** The distinct values, by id. */
    public abstract Column values();

    /** Stores the id of each of the rows {@code start..end} at that row of {@code ids}. It does not look for nulls. */
    public abstract void number(Column column, int start, int end, int[] ids);

    public final long memory() {
        return (long) Integer.BYTES * slots.length + values().memory();
    }

    abstract long hashOfId(int id);

    /** Points the free slot at the value that was just added. */
    final int added(int slot) {
        int size = values().size();
        slots[slot] = size;
        if (size > slots.length >> 2) {
            grow(size);
        }
        return size - 1;
    }

    private void grow(int size) {
        slots = new int[slots.length * 2];
        shift--;
        for (int id = 0; id < size; id++) {
            int slot = (int) (hashOfId(id) >>> shift);
            while (slots[slot] != 0) {
                slot = (slot + 1) & (slots.length - 1);
            }
            slots[slot] = id + 1;
        }
    }

    private static long mix(long value) {
        long hash = value * GOLDEN_RATIO;
        return (hash ^ hash >>> 32) * GOLDEN_RATIO;
    }

    public static final class OfLongs extends Dictionary {
        private final LongColumn values = new LongColumn();

        @Override
        public LongColumn values() {
            return values;
        }

        @Override
        public void number(Column column, int start, int end, int[] ids) {
            long[] source = ((LongColumn) column).values();
            for (int row = start; row < end; row++) {
                ids[row] = idOf(source[row]);
            }
        }

        public int idOf(long value) {
            int slot = (int) (mix(value) >>> shift);
            for (int entry = slots[slot]; entry != 0; entry = slots[slot]) {
                if (values.values()[entry - 1] == value) {
                    return entry - 1;
                }
                slot = (slot + 1) & (slots.length - 1);
            }
            values.add(value);
            return added(slot);
        }

        @Override
        long hashOfId(int id) {
            return mix(values.values()[id]);
        }
    }

    public static final class OfBytes extends Dictionary {
        private final BytesColumn values = new BytesColumn();
        private final BytesColumn probe = new BytesColumn();

        @Override
        public BytesColumn values() {
            return values;
        }

        @Override
        public void number(Column column, int start, int end, int[] ids) {
            for (int row = start; row < end; row++) {
                ids[row] = idOf((BytesColumn) column, row);
            }
        }

        /** Takes the row's bytes as one value. */
        public int idOf(BinaryRow key) {
            return idOf(asColumn(key), 0);
        }

        /** The id of the row's bytes, or -1 if they have none. */
        public int find(BinaryRow key) {
            return slots[slotOf(asColumn(key), 0)] - 1;
        }

        private BytesColumn asColumn(BinaryRow key) {
            probe.clear();
            probe.add(key.toBytes(), 0, key.getSizeInBytes());
            return probe;
        }

        private int idOf(BytesColumn column, int row) {
            int slot = slotOf(column, row);
            if (slots[slot] != 0) {
                return slots[slot] - 1;
            }
            values.add(column.data(), column.start(row), column.length(row));
            return added(slot);
        }

        /** The slot that has the value, or the free one that would. */
        private int slotOf(BytesColumn column, int row) {
            int slot = (int) (hash(column, row) >>> shift);
            while (slots[slot] != 0 && !values.sameValue(slots[slot] - 1, column, row)) {
                slot = (slot + 1) & (slots.length - 1);
            }
            return slot;
        }

        @Override
        long hashOfId(int id) {
            return hash(values, id);
        }

        private static long hash(BytesColumn column, int row) {
            long hash = 0;
            int length = column.length(row);
            for (int skip = 0; skip < length; skip += BytesColumn.WORD_BYTES) {
                hash = mix(hash + column.word(row, skip));
            }
            return hash;
        }
    }
}
