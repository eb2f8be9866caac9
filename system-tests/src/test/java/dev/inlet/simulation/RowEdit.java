package dev.inlet.simulation;

import dev.inlet.mode.Assignment;
import dev.inlet.mode.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement of the workload, and what it should do.
 *
 * @param note the new one; null for a delete
 */
record RowEdit(long oneKey, long otherKey, @Nullable String note) {
    /** A table that was inferred may have text for keys. */
    Statement statement() {
        return new Statement(
                "k IN ('" + oneKey + "', '" + otherKey + "')",
                note == null ? List.of() : List.of(new Assignment("note", note)));
    }

    boolean selects(Row row) {
        return row.key() == oneKey || row.key() == otherKey;
    }

    void applyTo(List<Row> rows) {
        if (note == null) {
            rows.removeIf(this::selects);
        } else {
            rows.replaceAll(row -> selects(row) ? new Row(row.key(), row.file(), row.place(), row.op(), note) : row);
        }
    }
}
