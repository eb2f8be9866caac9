package dev.inlet.read;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Narrows a stream's changes. It is stored in the ledger.
 *
 * @param columns none for all
 * @param where a SQL condition
 */
public record Selection(List<String> columns, @Nullable String where) {
    public static final Selection ALL = new Selection(List.of(), null);

    /** It is copied into every load of the stream. */
    private static final int MAX_CHARACTERS = 16_000;

    public Selection {
        if (String.join(",", columns).length() + (where == null ? 0 : where.length()) > MAX_CHARACTERS) {
            throw new InvalidQuery("A stream's --columns and --where may have 16,000 characters together.");
        }
    }

    /** This one, with the other's columns or condition where it has none. */
    public Selection orElse(Selection other) {
        return new Selection(columns.isEmpty() ? other.columns : columns, where == null ? other.where : where);
    }
}
