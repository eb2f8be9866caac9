package dev.inlet.paimon.write;

import static dev.inlet.paimon.write.TestTable.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlet.rows.BadInput;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.table.sink.CommitMessage;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.RowKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowKindsTest {
    @TempDir
    Path folder;

    private static Schema.Builder keyed() {
        return Schema.newBuilder()
                .column("id", DataTypes.INT())
                .primaryKey("id")
                .option("bucket", "2");
    }

    private static GenericRow as(RowKind kind, GenericRow row) {
        row.setRowKind(kind);
        return row;
    }

    @ParameterizedTest
    @CsvSource({"parquet, write-only", "avro, write-only", "parquet, ignore-delete", "avro, ignore-update-before"})
    void writesEachKindAsPaimonDoes(String format, String option) throws Exception {
        Schema schema = keyed().column("n", DataTypes.INT())
                .option("file.format", format)
                .option(option, "true")
                .build();
        TestTable ours = TestTable.create(folder, schema);
        TestTable theirs = TestTable.create(folder, schema);
        Random random = new Random(1);
        for (int load = 0; load < 2; load++) {
            // Blocks of inserts alone come before and after those with other kinds.
            List<GenericRow> rows = IntStream.range(0, 20_000)
                    .mapToObj(i -> as(
                            i / 7000 == 1 ? RowKind.fromByteValue((byte) random.nextInt(4)) : RowKind.INSERT,
                            row(random.nextInt(15_000), i)))
                    .toList();
            List<CommitMessage> written = ours.write(load * 20_000L, TestTable.MEMORY, rows);
            List<CommitMessage> expected = theirs.writeWithPaimon(rows);
            assertThat(retractions(written)).isEqualTo(retractions(expected));
            ours.commit(written);
            theirs.commit(expected);
            assertThat(ours.read()).isEqualTo(theirs.read());
        }
    }

    private static long retractions(List<CommitMessage> messages) {
        return TestTable.filesOf(messages).stream()
                .map(DataFileMeta::deleteRowCount)
                .mapToLong(count -> count.orElseThrow())
                .sum();
    }

    @ParameterizedTest
    @CsvSource({"parquet, false", "parquet, true", "orc, false", "avro, false"})
    void deleteNeedsOnlyItsKeyWhereColumnsAreNotNull(String format, boolean nested) throws Exception {
        List<DataType> types = new ArrayList<>(RandomTable.FLAT);
        if (format.equals("avro")) {
            types.removeIf(type -> type.asSQLString().matches("TIMESTAMP\\([7-9].*"));
        }
        if (nested) {
            types.addAll(List.of(
                    DataTypes.ARRAY(DataTypes.INT()),
                    DataTypes.MAP(DataTypes.INT(), DataTypes.INT()),
                    DataTypes.VARIANT(),
                    DataTypes.ROW(DataTypes.STRING().notNull(), DataTypes.INT())));
        }
        Schema.Builder schema = keyed().option("file.format", format);
        GenericRow first = new GenericRow(types.size() + 1);
        GenericRow second = new GenericRow(types.size() + 1);
        RandomValues values = new RandomValues(new Random(1));
        for (int i = 0; i < types.size(); i++) {
            schema.column("c" + i, types.get(i).notNull());
            first.setField(i + 1, values.of(types.get(i).notNull()));
            second.setField(i + 1, values.of(types.get(i).notNull()));
        }
        first.setField(0, 1);
        second.setField(0, 2);
        TestTable table = TestTable.create(folder, schema.build());
        table.load(List.of(first, second));
        List<String> both = table.read();
        GenericRow delete = new GenericRow(RowKind.DELETE, types.size() + 1);
        delete.setField(0, 1);

        table.commit(table.write(2, TestTable.MEMORY, List.of(delete)));

        assertThat(table.read()).containsExactly(both.get(1));
        table.compact();
        assertThat(table.read()).containsExactly(both.get(1));
    }

    @Test
    void batchOfIgnoredRowsWritesNothing() throws Exception {
        TestTable table =
                TestTable.create(folder, keyed().option("ignore-delete", "true").build());

        assertThat(table.write(0, TestTable.MEMORY, List.of(as(RowKind.DELETE, row(1)))))
                .isEmpty();
    }

    @Test
    void appendTableRefusesADelete() throws Exception {
        TestTable table = TestTable.create(
                folder, Schema.newBuilder().column("id", DataTypes.INT()).build());

        assertThatThrownBy(() -> table.load(List.of(row(1), as(RowKind.DELETE, row(1)))))
                .isInstanceOfSatisfying(
                        BadInput.class, e -> assertThat(e.fault().line()).isEqualTo(2));
    }
}
