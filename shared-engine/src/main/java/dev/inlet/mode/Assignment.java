package dev.inlet.mode;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A column and a value for it, written as in a CSV file. Null is null, and no text is. */
public record Assignment(String column, @Nullable String value) {
    /** Bounds what a statement or a partition adds to its ledger items. */
    public static final int MAX_CHARACTERS = 16_000;

    public static int characters(List<Assignment> all) {
        return all.stream().mapToInt(each -> each.toString().length()).sum();
    }

    /** As in SQL. */
    @Override
    public String toString() {
        return column + " = " + (value == null ? "NULL" : "'" + value.replace("'", "''") + "'");
    }
}
