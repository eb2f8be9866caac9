package dev.inlet.paimon.change;

import java.util.Comparator;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.io.DataFileMeta;
import org.jspecify.annotations.Nullable;

/** The keys from {@code first} up to but not including {@code end}. Null is no bound. */
record KeySpan(@Nullable InternalRow first, @Nullable InternalRow end, Comparator<InternalRow> order) {
    boolean startsAfter(InternalRow key) {
        return first != null && order.compare(key, first) < 0;
    }

    boolean endsBefore(InternalRow key) {
        return end != null && order.compare(key, end) >= 0;
    }

    boolean contains(InternalRow key) {
        return !startsAfter(key) && !endsBefore(key);
    }

    boolean overlaps(DataFileMeta file) {
        return !startsAfter(file.maxKey()) && !endsBefore(file.minKey());
    }
}
