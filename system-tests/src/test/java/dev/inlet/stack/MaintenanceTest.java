package dev.inlet.stack;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.apache.paimon.schema.SchemaChange;
import org.junit.jupiter.api.Test;

/** The three chores as functions, each with its sample events and within its role. */
class MaintenanceTest extends OnStack {
    @Test
    void aCompactionByHandFansOutToTheCompactFunction() throws IOException {
        table.create(StackTable.keyedById());
        load("a.csv", "1,a", "2,a", "3,a", "4,a");
        load("b.csv", "1,b", "2,b", "3,b", "4,b");

        JsonNode answer = stack.invoke("compact", sample("compact-by-hand"));
        stack.awaitQuiet();

        assertThat(answer.at("/tables/0/state").asText()).isEqualTo("started");
        assertThat(table.paimon().latestSnapshot().orElseThrow().totalRecordCount())
                .isEqualTo(4);
        assertThat(table.rows()).containsExactlyInAnyOrder("1,b", "2,b", "3,b", "4,b");
        assertThat(reportIn(stack.invoke("compact", sample("compact")))
                        .get("files")
                        .asInt())
                .isZero();
        stack.awaitQuiet();
    }

    @Test
    void commitAsksForTheCompactionThatShowsTheRows() {
        table.create(StackTable.keyedById()
                .option("deletion-vectors.enabled", "true")
                .option("inlet.purge", "true"));

        load("a.csv", "1,a");

        assertThat(table.rows()).containsExactly("1,a");
        assertThat(stack.host.store().versions(table.objectKey("a.csv"))).isEmpty();
    }

    @Test
    void theScheduleExpiresAndCleaningTakesWhatPurgeHasMissed() throws IOException {
        table.create(StackTable.idAndValue().option("snapshot.num-retained.min", "1"));
        load("a.csv", "1,a");
        load("b.csv", "2,b");
        table.backdate(1);
        table.backdate(2);
        stack.host.catalog().alter(table.name(), List.of(SchemaChange.setOption("inlet.purge", "true")));

        JsonNode expired = reportIn(stack.invoke("expire", sample("expire")));
        JsonNode told = reportIn(stack.invoke("clean-orphans", sample("clean-orphans-by-hand")));
        assertThat(stack.host.store().versions(table.objectKey("a.csv"))).hasSize(1);
        JsonNode cleaned = reportIn(stack.invoke("clean-orphans", sample("clean-orphans")));

        assertThat(expired.get("snapshots").asInt()).isEqualTo(1);
        assertThat(expired.get("files").asInt()).isPositive();
        assertThat(cleaned.get("staged_files").asInt())
                .isEqualTo(told.get("staged_files").asInt())
                .isEqualTo(2);
        assertThat(stack.host.store().versions(table.objectKey("a.csv"))).isEmpty();
        assertThat(table.rows()).containsExactlyInAnyOrder("1,a", "2,b");
    }

    private void load(String key, String... rows) {
        table.drop(key, rows);
        Await.until(key + " is loaded", () -> stack.engine
                .history()
                .latestOf(table.name(), key)
                .filter(load -> load.rows() > 0)
                .isPresent());
        stack.awaitQuiet();
    }

    private JsonNode reportIn(JsonNode answer) {
        return answer.get("tables")
                .valueStream()
                .filter(report ->
                        report.get("table").asText().equals(table.name().toString()))
                .findAny()
                .orElseThrow();
    }

    private String sample(String name) throws IOException {
        return Files.readString(StackProcess.ROOT.resolve("events/" + name + ".json"))
                .replace("shop.orders", table.name().toString());
    }
}
