package dev.inlet.paimon.change;

import org.apache.paimon.data.InternalRow;
import org.jspecify.annotations.Nullable;

/** An insert, which has no row before; a delete, which has none after; or an update. */
public record RowChange(
        @Nullable InternalRow before, @Nullable InternalRow after, long snapshot) {}
