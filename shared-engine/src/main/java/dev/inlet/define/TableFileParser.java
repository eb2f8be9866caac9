package dev.inlet.define;

import dev.inlet.define.TableFile.Column;
import dev.inlet.define.TableFile.KeyColumns;
import dev.inlet.define.TableFile.Option;
import dev.inlet.table.Nearest;
import dev.inlet.table.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns a YAML document into a {@link TableFile}, and refuses whatever is wrong without a look at the table. */
final class TableFileParser {
    private static final List<String> FILE_KEYS =
            List.of("table", "comment", "columns", "primary-key", "partition-by", "options");
    private static final List<String> COLUMN_KEYS =
            List.of("name", "type", "default", "from", "renamed-from", "fields-renamed-from", "comment");
    private static final Map<String, String> KEYS_AS_OPTIONS =
            Map.of("primary-key", "primary-key", "partition", "partition-by", "partition-by", "partition-by");
    private static final String COLUMN_EXAMPLE = "{name: order_id, type: BIGINT}";

    private TableFileParser() {}

    static TableFile parse(YamlValue root) {
        Map<String, YamlValue> file = entries(root, FILE_KEYS, "table: shop.orders");
        YamlValue table = required(root, file, "table", "table: shop.orders");
        return new TableFile(
                parsed(table, TableName::parse),
                table.where(),
                optional(file, "comment")
                        .map(comment -> comment.textUnlessNull().orElse("")),
                optional(file, "columns").map(TableFileParser::columns).orElse(List.of()),
                optional(file, "primary-key").map(TableFileParser::key),
                optional(file, "partition-by").map(TableFileParser::key),
                optional(file, "options").map(TableFileParser::options).orElse(List.of()));
    }

    private static List<Column> columns(YamlValue list) {
        List<Column> columns =
                list.items("A column").stream().map(TableFileParser::column).toList();
        Map<String, Column> owners = new HashMap<>();
        for (Column column : columns) {
            Column earlier = owners.put(column.name(), column);
            if (earlier != null) {
                throw column.where()
                        .refuse("The column " + column.name() + " is on line "
                                + earlier.where().line() + " too. Remove or rename one of them.");
            }
        }
        for (Column column : columns) {
            for (String former : column.renamedFrom()) {
                Column owner = owners.put(former, column);
                if (owner != null) {
                    throw column.where()
                            .refuse("The name " + former + " belongs to the column on line "
                                    + owner.where().line() + ", so a file that uses it could mean either."
                                    + " Remove it from renamed-from, or rename that column.");
                }
            }
        }
        return columns;
    }

    private static Column column(YamlValue item) {
        Map<String, YamlValue> column = entries(item, COLUMN_KEYS, COLUMN_EXAMPLE);
        return new Column(
                columnName(required(item, column, "name", COLUMN_EXAMPLE)),
                item.where(),
                parsed(required(item, column, "type", COLUMN_EXAMPLE), TypeText::parse),
                textOrNull(column, "comment"),
                textOrNull(column, "default"),
                textOrNull(column, "from"),
                optional(column, "renamed-from").map(TableFileParser::names).orElse(List.of()),
                optional(column, "fields-renamed-from")
                        .map(TableFileParser::formerFields)
                        .orElse(Map.of()));
    }

    private static Map<String, String> formerFields(YamlValue mapping) {
        Map<String, String> former = new LinkedHashMap<>();
        mapping.entries("address.zip: postcode").forEach((path, name) -> former.put(path, columnName(name)));
        return former;
    }

    private static String columnName(YamlValue value) {
        if (value.text().isBlank()) {
            throw value.where().refuse("A column's name is blank. Give it one.");
        }
        return value.text();
    }

    private static KeyColumns key(YamlValue list) {
        return new KeyColumns(names(list), list.where());
    }

    private static List<String> names(YamlValue list) {
        Set<String> names = new LinkedHashSet<>();
        for (YamlValue item : list.items("Each name in " + list.name())) {
            if (!names.add(columnName(item))) {
                throw item.where().refuse(list.name() + " names " + item.text() + " twice. Remove one.");
            }
        }
        return List.copyOf(names);
    }

    private static List<Option> options(YamlValue mapping) {
        List<Option> options = new ArrayList<>();
        mapping.entries("bucket: 4").forEach((key, value) -> {
            if (KEYS_AS_OPTIONS.containsKey(key)) {
                throw value.where()
                        .refuse("Move this out of options, and write it as " + KEYS_AS_OPTIONS.get(key) + ": [a, b].");
            }
            // Only a blank removes an option: NULL is a fine value for inlet.csv.null, and ~ for a delimiter.
            String text = value.isBlank() ? null : value.text();
            if (text != null) {
                value.where().check(() -> OptionRules.check(key, text));
            }
            options.add(new Option(key, value.where(), text));
        });
        return List.copyOf(options);
    }

    private static Map<String, YamlValue> entries(YamlValue mapping, List<String> known, String example) {
        Map<String, YamlValue> entries = mapping.entries(example);
        entries.forEach((key, value) -> {
            if (known.contains(key)) {
                return;
            }
            if (value.isBlank() && known.contains("type")) {
                throw value.where()
                        .refuse("Between { and }, a comma ends a value, which leaves \"" + key + "\" on its own. Put"
                                + " quotes around the whole value, as in type: \"DECIMAL(12, 2)\".");
            }
            throw value.where()
                    .refuse("Unknown key " + key + ". Did you mean "
                            + Nearest.of(key, known).orElseThrow() + "? The keys here are "
                            + String.join(", ", known) + ".");
        });
        return entries;
    }

    private static YamlValue required(YamlValue owner, Map<String, YamlValue> entries, String key, String example) {
        return optional(entries, key)
                .orElseThrow(() -> owner.where().refuse(owner.name() + " needs a " + key + ", as in " + example + "."));
    }

    private static Optional<YamlValue> optional(Map<String, YamlValue> entries, String key) {
        return Optional.ofNullable(entries.get(key));
    }

    private static @Nullable String textOrNull(Map<String, YamlValue> entries, String key) {
        return optional(entries, key).flatMap(YamlValue::textUnlessNull).orElse(null);
    }

    private static <T> T parsed(YamlValue value, Function<String, T> parser) {
        String text = value.text();
        return value.where().attempt(() -> parser.apply(text));
    }
}
