package dev.inlet.paimon.change;

import org.jspecify.annotations.Nullable;

/** The changes of one unit, one after the other. */
public interface Changes extends AutoCloseable {
    /** Null at the end. Its rows are valid until the next call. */
    @Nullable
    RowChange next();

    @Override
    void close();
}
