package dev.inlet.paimon.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.inlet.table.InvalidTable;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.types.DataTypes;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class RefusalsTest {
    @TempDir
    Path folder;

    private static Schema.Builder table() {
        return Schema.newBuilder().column("id", DataTypes.INT()).column("day", DataTypes.INT());
    }

    static Stream<Arguments> tables() {
        return Stream.of(
                arguments(
                        table().primaryKey("id").partitionKeys("day").option("ignore-delete", "true"),
                        "would stay in both"),
                arguments(
                        table().column("photo", DataTypes.MAP(DataTypes.DATE(), DataTypes.BLOB()))
                                .options(Map.of("row-tracking.enabled", "true", "data-evolution.enabled", "true")),
                        "keys must be integers or text"),
                arguments(table().column("hash", DataTypes.BYTES()).partitionKeys("hash"), "binary column hash"),
                arguments(table().option("upsert-key", "id"), "Use a primary key"),
                arguments(
                        table().primaryKey("id")
                                .options(Map.of(
                                        "bucket", "1", "sequence.snapshot-ordering", "true", "write-only", "true")),
                        "sequence.snapshot-ordering"),
                arguments(
                        table().option("data-file.external-paths", "file:///elsewhere")
                                .option("data-file.external-paths.strategy", "round-robin"),
                        "outside the warehouse"),
                arguments(table().option("file.format", "csv"), "Use parquet, orc or avro"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("tables")
    void saysWhyATableCannotBeWritten(Schema.Builder schema, String words) throws Exception {
        TestTable table = TestTable.create(folder, schema.build());

        assertThat(DataWriters.refusal(table.catalogTable()).orElseThrow()).contains("shop.orders", words);
        assertThatThrownBy(() -> table.open(0, TestTable.MEMORY)).isInstanceOf(InvalidTable.class);
    }
}
