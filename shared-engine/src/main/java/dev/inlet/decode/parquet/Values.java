package dev.inlet.decode.parquet;

import java.util.Arrays;

/** Physical values: numbers as their bits, or strings of bytes as ranges of the pages that hold them. */
final class Values {
    /** What one value takes at most, without its bytes. */
    static final int ENTRY_BYTES = 12;

    final boolean binary;
    long[] numbers = {};
    byte[][] arrays = {};
    int[] starts = {};
    int[] ends = {};

    Values(boolean binary) {
        this.binary = binary;
    }

    void resize(int capacity) {
        if (binary) {
            arrays = Arrays.copyOf(arrays, capacity);
            starts = Arrays.copyOf(starts, capacity);
            ends = Arrays.copyOf(ends, capacity);
        } else {
            numbers = Arrays.copyOf(numbers, capacity);
        }
    }

    void set(int index, byte[] array, int start, int end) {
        arrays[index] = array;
        starts[index] = start;
        ends[index] = end;
    }
}
