package dev.inlet.mode;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlet.decode.Decoders;
import dev.inlet.decode.InputFile;
import dev.inlet.decode.RowReader;
import dev.inlet.decode.Slice;
import dev.inlet.decode.Target;
import dev.inlet.paimon.rewrite.Constants;
import dev.inlet.rows.BadInput;
import dev.inlet.rows.RowBatch;
import dev.inlet.table.InletOption;
import dev.inlet.table.InletOptions;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;

/** Gives written values their columns' types. They go through the decoders, so they mean what they would in a file. */
final class Literals {
    private static final InletOptions DIALECT = InletOptions.of(Map.of(
            InletOption.FORMAT.key(), "csv",
            InletOption.CSV_DELIMITER.key(), ",",
            InletOption.CSV_HEADER.key(), "true",
            InletOption.CSV_ENCODING.key(), "UTF-8",
            InletOption.CSV_DECIMAL.key(), "."));

    private Literals() {}

    /**
     * The values, in their order.
     *
     * @throws BadInput if a column is unknown or named twice, or its value does not fit
     */
    static Constants of(RowType table, List<Assignment> assignments) {
        List<DataField> fields = new ArrayList<>();
        for (Assignment assignment : assignments) {
            DataField field = column(table, assignment.column());
            if (fields.contains(field)) {
                throw new BadInput(ChangeFaults.namedTwice(field.name()));
            }
            fields.add(field);
        }
        List<DataField> cells = new ArrayList<>();
        fields.forEach(field -> cells.add(field.newName("c" + cells.size())));
        // A line that is one null would be a blank line, so a last column is always filled.
        cells.add(new DataField(Integer.MAX_VALUE / 4, "filled", DataTypes.STRING()));
        RowType type = new RowType(cells);
        String text = String.join(",", type.getFieldNames()) + "\n"
                + assignments.stream().map(each -> cell(each.value()) + ",").collect(Collectors.joining()) + "yes\n";
        Target target = new Target(type, List.of(), List.of(), DIALECT);
        try (BufferAllocator memory = new RootAllocator();
                RowReader reader = new Decoders().open(new Text(text), "", Slice.WHOLE, target, reject -> {}, memory);
                RowBatch row = Objects.requireNonNull(reader.next())) {
            for (int i = 0; i < fields.size(); i++) {
                if (assignments.get(i).value() != null && row.columns().get(i).isNull(0)) {
                    throw new BadInput(ChangeFaults.meansNull(assignments.get(i)));
                }
            }
            return new Constants(
                    new RowType(fields), new RowBatch(row.columns().subList(0, fields.size()), 1, row.lines()));
        } catch (BadInput bad) {
            int cell = type.getFieldNames().indexOf(bad.fault().column());
            throw cell < 0
                    ? bad
                    : new BadInput(ChangeFaults.misfit(fields.get(cell).name(), bad.fault()));
        }
    }

    private static DataField column(RowType table, String name) {
        List<DataField> alike = table.getFields().stream()
                .filter(field -> field.name().equalsIgnoreCase(name))
                .toList();
        if (!table.containsField(name) && alike.size() != 1) {
            throw new BadInput(ChangeFaults.noColumn(name, table.getFieldNames()));
        }
        return table.containsField(name) ? table.getField(name) : alike.get(0);
    }

    private static String cell(@Nullable String value) {
        return value == null ? "" : '"' + value.replace("\"", "\"\"") + '"';
    }

    private record Text(String text) implements InputFile {
        @Override
        public String key() {
            return "values.csv";
        }

        @Override
        public long size() {
            return text.getBytes(UTF_8).length;
        }

        @Override
        public InputStream open(long offset, long length) {
            return new ByteArrayInputStream(text.getBytes(UTF_8), (int) offset, (int) Math.min(length, size()));
        }
    }
}
