package dev.inlet.decode.source;

import dev.inlet.table.MergeRules;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.RowType;

/**
 * What a format of changes needs to know of the table.
 *
 * @param columnOf gives the column that a field of this name goes to
 * @param feedsKey whether a field of this name goes into the primary key
 */
public record Destination(
        MergeRules rules, Function<String, Optional<DataField>> columnOf, Predicate<String> feedsKey) {
    /** For a reading that makes no rows. */
    public static final Destination NONE = new Destination(
            new MergeRules(RowType.of(), List.of(), Map.of()), field -> Optional.empty(), field -> false);
}
