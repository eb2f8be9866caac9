package dev.inlet.decode;

import dev.inlet.table.InletOptions;
import java.util.List;
import org.apache.paimon.table.Table;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;

/**
 * What rows must fit: a table's columns with their defaults, its keys, how it merges, and the options of the load.
 *
 * @param payloads needed if the table has BLOBs and the rows are to be written; without it, any value fits a BLOB
 */
public record Target(
        RowType columns,
        List<String> primaryKey,
        List<String> partitionKeys,
        InletOptions options,
        Merging merging,
        @Nullable Payloads payloads) {
    /** For columns that hold no rows yet. */
    public Target(RowType columns, List<String> primaryKey, List<String> partitionKeys, InletOptions options) {
        this(columns, primaryKey, partitionKeys, options, Merging.intoNothing(columns, primaryKey), null);
    }

    public static Target of(Table table, InletOptions options) {
        return new Target(
                table.rowType(), table.primaryKeys(), table.partitionKeys(), options, Merging.of(table), null);
    }

    public Target with(RowType others) {
        return new Target(others, primaryKey, partitionKeys, options, merging, payloads);
    }

    public Target with(Merging other) {
        return new Target(columns, primaryKey, partitionKeys, options, other, payloads);
    }

    public Target with(Payloads found) {
        return new Target(columns, primaryKey, partitionKeys, options, merging, found);
    }
}
