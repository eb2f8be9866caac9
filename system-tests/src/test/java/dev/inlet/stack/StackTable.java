package dev.inlet.stack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.inlet.ledger.Load;
import dev.inlet.table.TableName;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.reader.RecordReader;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.table.Table;
import org.apache.paimon.table.source.ReadBuilder;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.RowType;

/** One test's table on the stack. Its rows are read by Paimon itself. */
record StackTable(LocalStack stack, TableName name) {

    static Schema.Builder idAndValue() {
        return Schema.newBuilder().column("id", DataTypes.BIGINT()).column("value", DataTypes.STRING());
    }

    static Schema.Builder keyedById() {
        return idAndValue().primaryKey("id").option("bucket", "2");
    }

    void create(Schema.Builder schema) {
        assertThat(stack.host.catalog().create(name, schema.build())).isTrue();
    }

    String objectKey(String key) {
        return "staging/" + name.database() + "/" + name.table() + "/" + key;
    }

    void drop(String key, String... rows) {
        stack.put(objectKey(key), ("id,value\n" + String.join("\n", rows) + "\n").getBytes(UTF_8));
    }

    void dropWithoutEvent(String key, String... rows) {
        stack.withoutEvents(() -> drop(key, rows));
    }

    JsonNode sweep() {
        return stack.invoke("recover-commit", "{\"table\": \"" + name + "\"}");
    }

    List<Load> loads() {
        return stack.engine.history().loads(name, Instant.EPOCH).toList();
    }

    List<String> states() {
        return loads().stream().map(load -> load.state().toString()).toList();
    }

    Table paimon() {
        return stack.host.catalog().find(name).orElseThrow().paimon();
    }

    long snapshots() {
        return paimon().latestSnapshot().map(snapshot -> snapshot.id()).orElse(0L);
    }

    /** Each row as its values with commas between. */
    List<String> rows() {
        Table table = paimon();
        ReadBuilder read = table.newReadBuilder();
        List<String> rows = new ArrayList<>();
        try (RecordReader<InternalRow> reader =
                read.newRead().createReader(read.newScan().plan())) {
            reader.forEachRemaining(row -> rows.add(textOf(row, table.rowType())));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return rows;
    }

    /** Makes a snapshot old enough to expire. */
    void backdate(long snapshot) {
        String key = "warehouse/test.db/" + name.table() + "/snapshot/snapshot-" + snapshot;
        String json = paimon().snapshot(snapshot).toJson();
        stack.host
                .store()
                .put(
                        key,
                        json.replaceFirst("(\"timeMillis\" ?: ?)\\d+", "$1" + snapshot)
                                .getBytes(UTF_8));
    }

    long dataFiles() {
        String folder = "warehouse/" + name.database() + ".db/" + name.table() + "/";
        return stack.host.store().list(folder, "").objects().stream()
                .filter(file -> file.key().contains("/data-"))
                .count();
    }

    private static String textOf(InternalRow row, RowType type) {
        return IntStream.range(0, type.getFieldCount())
                .mapToObj(i -> String.valueOf(
                        InternalRow.createFieldGetter(type.getTypeAt(i), i).getFieldOrNull(row)))
                .collect(Collectors.joining(","));
    }
}
