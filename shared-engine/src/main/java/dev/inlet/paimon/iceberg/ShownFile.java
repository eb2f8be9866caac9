package dev.inlet.paimon.iceberg;

import java.util.List;
import java.util.function.Supplier;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.types.DataField;
import org.jspecify.annotations.Nullable;

/** A data file whose rows are all rows of the table, as they stand. */
public record ShownFile(
        String path, long rows, long bytes, long schemaId, InternalRow partition, Supplier<List<Bounds>> bounds) {

    /** What is known of one column, in the type that the file has. The values are Paimon's. */
    public record Bounds(
            DataField column,
            @Nullable Long nulls,
            @Nullable Object least,
            @Nullable Object most) {}
}
