package dev.inlet.decode;

import dev.inlet.paimon.FirstSchema;
import dev.inlet.table.MergeRules;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.paimon.table.Table;
import org.apache.paimon.types.RowType;

/**
 * How rows will meet those that a table holds.
 *
 * @param isOriginal whether the table was created with this column, so that no producer predates it
 */
public record Merging(MergeRules rules, Predicate<String> isOriginal) {
    public static Merging of(Table table) {
        return new Merging(MergeRules.of(table), new FirstSchema(table));
    }

    /** For columns that hold no rows yet, and have none of Paimon's options. */
    public static Merging intoNothing(RowType columns, List<String> primaryKey) {
        return new Merging(new MergeRules(columns, primaryKey, Map.of()), column -> false);
    }
}
