package dev.inlet.decode.source;

import dev.inlet.decode.Slice;
import java.util.List;
import java.util.Map;

/** One file, seen as one format. */
public interface Format {
    /** At most so many slices that cover the file in order. */
    List<Slice> cut(int slices, boolean exactly);

    Records open(Slice slice, RecordSink sink);

    /** Whether opening declares the type of every column, so that no value need be read to know it. */
    default boolean declaresTypes() {
        return false;
    }

    /** Whether the dialect is one in which 1.234 may well mean 1234. */
    default boolean doubtsPoints() {
        return false;
    }

    /** Whether an empty string was surely written as one, and is not how the writer spells null. */
    default boolean meansEmptyText() {
        return false;
    }

    /** What was detected, for users: the format's name in {@code inlet.format}, and then whatever else it has. */
    Map<String, String> dialect();
}
