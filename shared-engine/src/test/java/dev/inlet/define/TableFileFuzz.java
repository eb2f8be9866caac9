package dev.inlet.define;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.inlet.decode.Decoders;
import dev.inlet.decode.Target;
import dev.inlet.fuzz.FuzzTarget;
import dev.inlet.table.InletOptions;
import dev.inlet.table.InvalidTable;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.RowType;

/** Table files with their defaults, expressions and options; and types, which must come back from their own text. */
public final class TableFileFuzz implements FuzzTarget {
    @Override
    public List<byte[]> seeds() {
        return FuzzTarget.texts(
                "DECIMAL(12, 2) NOT NULL",
                "ROW<a ARRAY<INT NOT NULL> COMMENT 'it''s', `b c` MAP<STRING, TIMESTAMP(3) WITH LOCAL TIME ZONE>>",
                "STRUCT<v: VECTOR<FLOAT, 3>, m MULTISET<VARCHAR(5)> NULL>",
                """
                table: shop.orders
                comment: &c One row.
                columns:
                  - {name: at, type: TIMESTAMP(6), renamed-from: [a, b], comment: *c}
                  - {name: day, type: DATE NOT NULL, from: date(at)}
                  - {name: l, type: ARRAY<INT>, default: "[1, 2]", from: path(1)}
                  - {name: r, type: "ROW<a INT, m MAP<INT, STRING>>", default: "{1, {2 -> x}}", from: u.v}
                primary-key: [day]
                partition-by: day
                options:
                  bucket: 4
                  inlet.date-format: dd/MM/yy
                  inlet.timestamp-format: epoch-millis
                  inlet.time-zone: Europe/Berlin
                  inlet.csv.delimiter: tab
                  inlet.csv.encoding: latin-1
                  inlet.csv.columns: a,b
                """);
    }

    @Override
    public void take(byte[] input) {
        try {
            checkType(TypeText.parse(new String(input, UTF_8)));
        } catch (InvalidTable noType) {
            checkFile(input);
        }
    }

    private static void checkType(DataType type) {
        String text = TypeText.of(type);
        assertThatCode(() -> assertThat(TypeText.of(TypeText.parse(text))).isEqualTo(text))
                .doesNotThrowAnyException();
    }

    private static void checkFile(byte[] input) {
        try {
            List<DataField> fields = new ArrayList<>();
            Map<String, String> options = new HashMap<>();
            for (TableFile.Column column :
                    TableFile.parse("t.yaml", new ByteArrayInputStream(input)).columns()) {
                checkType(column.type());
                fields.add(new DataField(
                        1_000 + fields.size(), column.name(), column.type(), null, column.defaultValue()));
                options.putAll(column.asOptions());
            }
            Decoders.check(new Target(new RowType(fields), List.of(), List.of(), InletOptions.of(options)));
        } catch (InvalidTable refused) {
            // With a message for users.
        }
    }
}
