package dev.inlet.define;

import dev.inlet.define.TableFile.Column;
import dev.inlet.define.TableFile.Option;
import dev.inlet.port.CatalogTable;
import dev.inlet.table.BlobColumns;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.apache.paimon.types.BlobType;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;

/**
 * The options that list BLOB columns, for a table that has rows. Paimon then lets nobody set them: it adds a new column
 * to one if the column's comment starts with a directive, and takes a dropped column out.
 */
record BlobLists(TableFile file, CatalogTable table) {
    private static final String PAYLOADS = "blob-field";
    private static final List<String> LISTS = List.of("blob-view-field", "blob-descriptor-field", PAYLOADS);

    static boolean isList(String option) {
        return LISTS.contains(option);
    }

    /** The comment with which to add a column. */
    @Nullable
    String commentFor(Column column) {
        for (String list : LISTS) {
            if (file.options().stream()
                    .anyMatch(option ->
                            option.key().equals(list) && listed(option).contains(column.name()))) {
                return "__" + list.toUpperCase(Locale.ROOT).replace('-', '_') + ";"
                        + Objects.requireNonNullElse(column.comment(), "");
            }
        }
        return column.comment();
    }

    /** Whether the option gains a new column. It refuses any other change that would matter. */
    boolean gains(Option option) {
        RowType stored = table.paimon().rowType();
        List<String> before = BlobColumns.listed(table.paimon().options().get(option.key()));
        for (String name : listed(option)) {
            boolean fits = stored.containsField(name)
                    ? BlobType.isBlobFileField(stored.getField(name).type())
                    : isInFile(name);
            if (!fits) {
                throw option.where().refuse(option.key() + " lists " + name + ", which is no BLOB column. Correct it.");
            }
        }
        // A BLOB column that no other list has keeps its payloads, whether blob-field lists it or not.
        for (String name : option.key().equals(PAYLOADS) ? List.<String>of() : stored.getFieldNames()) {
            boolean wanted = listed(option).contains(name);
            if (before.contains(name) != wanted && (wanted || file.columns().isEmpty() || isInFile(name))) {
                throw option.where()
                        .refuse(table.name() + " has rows, so " + name + " cannot " + (wanted ? "join " : "leave ")
                                + option.key() + ". Add a new column, or load the rows into a new table.");
            }
        }
        return listed(option).stream().anyMatch(name -> !stored.containsField(name));
    }

    private boolean isInFile(String name) {
        return file.columns().stream().anyMatch(column -> column.name().equals(name));
    }

    private static List<String> listed(Option option) {
        return BlobColumns.listed(option.value());
    }
}
