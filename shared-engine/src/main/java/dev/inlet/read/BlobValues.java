package dev.inlet.read;

import org.apache.paimon.data.Blob;
import org.jspecify.annotations.Nullable;

/** Makes a BLOB into a value of a row. It is called only for those that are given out, and they come unread. */
public interface BlobValues {
    BlobValues REFUSED = (column, blob) -> {
        throw new InvalidQuery("The BLOBs in " + column + " cannot be read here. Leave that column out.");
    };

    @Nullable
    Object of(String column, Blob blob);

    /** Called before the first BLOB of each row. */
    default void nextRow() {}
}
