package dev.inlet.paimon.change;

import dev.inlet.port.Outage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.paimon.compression.CompressOptions;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.disk.IOManager;
import org.apache.paimon.options.MemorySize;
import org.apache.paimon.sort.BinaryExternalSortBuffer;
import org.apache.paimon.types.RowType;
import org.apache.paimon.utils.MutableObjectIterator;
import org.jspecify.annotations.Nullable;

/** Room on the local disk for what one unit cannot keep in memory. It makes no file until that happens. */
final class Scratch implements AutoCloseable {
    private static final long SORT_BYTES = 16L << 20;
    private static final int PAGE_BYTES = 32 * 1024;
    private static final int MERGED_FILES = 128;
    private static final String FOLDER = System.getProperty("java.io.tmpdir");

    private final IOManager files = IOManager.create(FOLDER);
    private final List<BinaryExternalSortBuffer> buffers = new ArrayList<>();

    IOManager files() {
        return files;
    }

    /** Sorts rows by so many of their first fields. */
    Sorter sorter(RowType type, int keyFields) {
        BinaryExternalSortBuffer buffer = BinaryExternalSortBuffer.create(
                files,
                type,
                IntStream.range(0, keyFields).toArray(),
                SORT_BYTES,
                PAGE_BYTES,
                MERGED_FILES,
                CompressOptions.defaultOptions(),
                MemorySize.MAX_VALUE);
        buffers.add(buffer);
        return new Sorter(buffer, type.getFieldCount());
    }

    @Override
    public void close() {
        try {
            buffers.forEach(BinaryExternalSortBuffer::clear);
            files.close();
        } catch (Exception e) {
            throw unusable(e);
        }
    }

    private static RuntimeException unusable(Exception error) {
        return String.valueOf(error.getMessage()).contains("exceeds the maximum size")
                ? new IllegalStateException(
                        "a row that must be sorted to be compared is larger than " + (SORT_BYTES >> 20) + " MiB")
                : new Outage("Cannot sort a stream's changes in " + FOLDER + ": " + error.getMessage(), error);
    }

    /** Takes all its rows, and then gives them. */
    static final class Sorter {
        private final BinaryExternalSortBuffer buffer;
        private final BinaryRow reused;
        private @Nullable MutableObjectIterator<BinaryRow> sorted;

        private Sorter(BinaryExternalSortBuffer buffer, int fields) {
            this.buffer = buffer;
            this.reused = new BinaryRow(fields);
        }

        void add(InternalRow row) {
            try {
                buffer.write(row);
            } catch (IOException e) {
                throw unusable(e);
            }
        }

        /** A row of its own, or null at the end. */
        @Nullable
        BinaryRow next() {
            try {
                if (sorted == null) {
                    sorted = buffer.sortedIterator();
                }
                BinaryRow row = sorted.next(reused);
                return row == null ? null : row.copy();
            } catch (IOException e) {
                throw unusable(e);
            }
        }

        /** Frees its memory and its files. */
        void clear() {
            buffer.clear();
        }
    }
}
