package dev.inlet.define;

import dev.inlet.table.InletOption;
import dev.inlet.table.InletOptions;
import dev.inlet.table.SourceFolder;
import dev.inlet.table.TableName;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.paimon.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * What a table file says. An empty {@code Optional} is a key that the file leaves out.
 *
 * @param where the line that names the table
 */
public record TableFile(
        TableName name,
        Where where,
        Optional<String> comment,
        List<Column> columns,
        Optional<KeyColumns> primaryKey,
        Optional<KeyColumns> partitionBy,
        List<Option> options) {

    /**
     * Reads and checks a table file.
     *
     * @param fileName what messages call the file
     * @throws dev.inlet.table.InvalidTable with the file, the line and the remedy
     */
    public static TableFile parse(String fileName, InputStream content) {
        return TableFileParser.parse(YamlValue.read(fileName, content));
    }

    /** The same file, with an {@code inlet.source} that is a relative path made into a full one. */
    public TableFile withSourceAt(UnaryOperator<String> fullPath) {
        List<Option> placed = options.stream()
                .map(option -> option.key().equals(InletOption.SOURCE.key())
                                && option.value() != null
                                && SourceFolder.isRelative(option.value())
                        ? new Option(option.key(), option.where(), fullPath.apply(option.value()))
                        : option)
                .toList();
        return new TableFile(name, where, comment, columns, primaryKey, partitionBy, placed);
    }

    /** Whether it sets or removes an option that decides which files the table takes. */
    public boolean mentionsFeed() {
        return Stream.of(InletOption.SOURCE, InletOption.INCLUDE, InletOption.EXCLUDE)
                .anyMatch(
                        feed -> options.stream().anyMatch(option -> option.key().equals(feed.key())));
    }

    record Column(
            String name,
            Where where,
            DataType type,
            @Nullable String comment,
            @Nullable String defaultValue,
            @Nullable String from,
            List<String> renamedFrom,
            Map<String, String> fieldsRenamedFrom) {

        /** What Paimon's schema has no place for travels in the table's options. */
        Map<String, String> asOptions() {
            Map<String, String> options = new HashMap<>();
            if (from != null) {
                options.put(InletOptions.fromKey(name), from);
            }
            if (!renamedFrom.isEmpty()) {
                options.put(InletOptions.formerNamesKey(name), String.join("\n", renamedFrom));
            }
            fieldsRenamedFrom.forEach(
                    (path, former) -> options.put(InletOptions.formerNamesKey(name + "." + path), former));
            return options;
        }
    }

    record KeyColumns(List<String> columns, Where where) {}

    /** @param value null to remove the option from the table */
    record Option(String key, Where where, @Nullable String value) {}
}
