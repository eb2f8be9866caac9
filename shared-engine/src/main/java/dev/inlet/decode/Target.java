package dev.inlet.decode;

import dev.inlet.table.InletOptions;
import java.util.List;
import org.apache.paimon.table.Table;
import org.apache.paimon.types.RowType;

/** What rows must fit: a table's columns with their defaults, its keys, how it merges, and the options of the load. */
public record Target(
        RowType columns, List<String> primaryKey, List<String> partitionKeys, InletOptions options, Merging merging) {
    /** For columns that hold no rows yet. */
    public Target(RowType columns, List<String> primaryKey, List<String> partitionKeys, InletOptions options) {
        this(columns, primaryKey, partitionKeys, options, Merging.intoNothing(columns, primaryKey));
    }

    public static Target of(Table table, InletOptions options) {
        return new Target(table.rowType(), table.primaryKeys(), table.partitionKeys(), options, Merging.of(table));
    }

    public Target with(RowType others) {
        return new Target(others, primaryKey, partitionKeys, options, merging);
    }

    public Target with(Merging other) {
        return new Target(columns, primaryKey, partitionKeys, options, other);
    }
}
