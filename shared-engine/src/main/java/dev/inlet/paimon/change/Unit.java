package dev.inlet.paimon.change;

import java.util.Collection;
import java.util.function.Supplier;
import org.apache.paimon.io.DataFileMeta;

/**
 * A share of a range that can be read by itself, and gives the same changes in the same order each time.
 *
 * @param step the same for the units that together take the table from one state to the next
 * @param weight stands for the time that it takes, in bytes
 * @param onlyInserts whether that is known without reading it
 */
public record Unit(long step, long weight, boolean onlyInserts, Supplier<Changes> reader) {
    /** The requests of even the smallest unit take as long as reading this much. */
    private static final long OPENING_BYTES = 256 * 1024;

    /** Rows that compress to nearly nothing take time all the same. */
    private static final long LEAST_ROW_BYTES = 16;

    public Unit {
        weight = Math.max(weight, OPENING_BYTES);
    }

    static long weightOf(Collection<DataFileMeta> files) {
        return files.stream()
                .mapToLong(file -> Math.max(file.fileSize(), file.rowCount() * LEAST_ROW_BYTES))
                .sum();
    }
}
