package dev.inlet.streams;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.inlet.command.Outcome;
import dev.inlet.command.Shell;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StreamCommandsTest {
    private static final String ORDERS = "shop.orders";

    @TempDir
    Path folder;

    private Shell shell;
    private int files;

    @BeforeEach
    void openShell() {
        shell = new Shell(folder);
    }

    private void keyedOrders(String options) {
        table(
                ORDERS,
                "{name: id, type: INT}, {name: status, type: STRING}, {name: op, type: STRING}",
                "primary-key: [id]\noptions: {bucket: 1, rowkind.field: op, " + options + "}");
    }

    private void table(String name, String columns, String rest) {
        shell.apply("table: " + name + "\ncolumns: [" + columns + "]\n" + rest).exits(0);
    }

    /** Rows of {@code id,status,op}. */
    private void load(String... rows) {
        shell.ok("load", ORDERS, shell.write(++files + ".csv", "id,status,op\n" + String.join("\n", rows) + "\n"));
    }

    private Outcome stream(String... args) {
        return shell.run(Stream.concat(Stream.of("stream"), Stream.of(args)).toArray(String[]::new));
    }

    private List<String> read(String name) {
        return stream("read", name, "--columns", "id,status", "--format", "csv").exits(0).lines().stream()
                .skip(1)
                .toList();
    }

    private JsonNode show(String name) {
        return stream("show", name, "--json").exits(0).json().get(0);
    }

    @Test
    void eachRowIsConsumedOnceWhateverComesBetween() {
        CopiedTable table = new CopiedTable(shell, ORDERS);
        table.initialRowsAndThenIncrements();
        table.aSecondAndAThirdConsume();
        table.aRangeWithNoRows();
        table.rowsCommittedDuringAConsume();
        table.racingConsumers();
        shell.ok("verify", table.target());
    }

    @Test
    void theThreeTypesShowOneHistory() {
        keyedOrders("");
        load("1,new,+I", "2,new,+I");
        stream("create", "net", "--on", ORDERS).exits(0);
        stream("create", "added", "--on", ORDERS, "--type", "append-only").exits(0);
        assertThat(stream("create", "all", "--on", ORDERS, "--type", "detail")
                        .exits(0)
                        .err())
                .contains("changelog-producer: input");
        load("1,paid,+I", "3,new,+I", "4,new,+I");
        shell.ok("compact", ORDERS, "--full");
        load("1,sent,+I", "2,,-D", "3,,-D", "4,new,+I");

        assertThat(read("net"))
                .containsExactly("1,new,update_before,4", "1,sent,update_after,4", "2,new,delete,4", "4,new,insert,4");
        assertThat(read("added")).containsExactly("3,new,insert,2", "4,new,insert,2");
        assertThat(read("all"))
                .containsExactly(
                        "1,new,update_before,2",
                        "1,paid,update_after,2",
                        "3,new,insert,2",
                        "4,new,insert,2",
                        "1,paid,update_before,4",
                        "1,sent,update_after,4",
                        "2,new,delete,4",
                        "3,new,delete,4");
        assertThat(stream("read", "all", "--count").out()).isEqualTo("8\n");
        assertThat(stream("read", "all", "--limit", "1", "--json").out())
                .isEqualTo(
                        "{\"id\":1,\"status\":\"new\",\"op\":\"+I\",\"_change\":\"update_before\",\"_snapshot\":2}\n");
        assertThat(stream("list", "--json").field("name")).containsExactly("added", "all", "net");
        assertThat(stream("list", "--json").field("position")).containsOnly("1");
        assertThat(stream("list").out()).containsPattern("net +shop.orders +min-delta +ok +1 +3 +true");
    }

    @Test
    void anInputChangelogShowsEachChangeWithinASnapshot() {
        keyedOrders("changelog-producer: input");
        assertThat(stream("create", "all", "--on", ORDERS, "--type", "detail")
                        .exits(0)
                        .err())
                .isEmpty();
        load("1,new,+I", "2,new,+I", "1,new,-U", "1,paid,+U", "2,,-D", "1,sent,+I");

        assertThat(read("all"))
                .containsExactly(
                        "1,new,insert,1",
                        "1,new,update_before,1",
                        "1,paid,update_after,1",
                        "1,paid,update_before,1",
                        "1,sent,update_after,1",
                        "2,new,insert,1",
                        "2,new,delete,1");
    }

    @Test
    void aCompactionIsNoData() {
        keyedOrders("");
        load("1,new,+I");
        load("1,paid,+I");
        stream("create", "s", "--on", ORDERS).exits(0);
        shell.ok("compact", ORDERS, "--full");

        assertThat(show("s").get("has_data").asBoolean()).isFalse();
        assertThat(show("s").get("position").asLong()).isEqualTo(3);
        assertThat(read("s")).isEmpty();
    }

    @Test
    void aRowThatLeavesTheSelectionIsDeletedAndOneThatEntersItIsInserted() {
        keyedOrders("");
        load("1,paid,+I", "2,new,+I", "3,paid,+I");
        stream(
                        "create",
                        "paid",
                        "--on",
                        ORDERS,
                        "--show-initial-rows",
                        "--into",
                        "shop.paid",
                        "--where",
                        "status = 'paid'",
                        "--columns",
                        "id")
                .exits(0);
        assertThat(shell.rows("shop.paid")).containsExactly("1", "3");

        load("1,sent,+I", "2,paid,+I", "3,paid,+U");

        assertThat(shell.rows("shop.paid")).containsExactly("2", "3");
        assertThat(shell.ok("loads", "shop.paid", "--json").field("rows")).containsExactly("2", "2");
        assertThat(stream("consume", "paid", "--into", "shop.other").exits(2).err())
                .contains("feeds shop.paid");
    }

    @Test
    void anAppendTargetRefusesAnUpdateUntilItCanSayThatItIsOne() {
        keyedOrders("");
        table("shop.log", "{name: id, type: BIGINT}", "options: {inlet.new-columns: ignore}");
        load("1,new,+I");
        stream("create", "s", "--on", ORDERS).exits(0);
        load("0,new,+I", "1,paid,+I");

        assertThat(stream("consume", "s", "--into", "shop.log").exits(1).err()).contains("update_before", "_change");
        assertThat(shell.rows("shop.log")).isEmpty();
        assertThat(show("s").get("state").asText()).isEqualTo("blocked");
        assertThat(show("s").get("position").asLong()).isEqualTo(1);

        table(
                "shop.log",
                "{name: id, type: BIGINT}, {name: _change, type: STRING}, {name: _snapshot, type: BIGINT}",
                "");
        stream("consume", "s", "--into", "shop.log").exits(0);
        shell.ok("retry", "shop.log");

        assertThat(shell.rows("shop.log")).containsExactly("0,insert,2", "1,update_after,2", "1,update_before,2");
        assertThat(shell.ok("status", "shop.log", "--json").field("failed")).containsExactly("0");
        stream("create", "again", "--on", "shop.log", "--show-initial-rows").exits(0);
        assertThat(stream("read", "again", "--format", "csv").lines().get(0))
                .isEqualTo("id,_change,_snapshot,__change,__snapshot");
    }

    @Test
    void aTargetWithAnotherKeyKeepsARowWhoseKeyAnotherGivesUp() {
        keyedOrders("");
        table(
                "shop.by_status",
                "{name: status, type: STRING}, {name: id, type: INT}",
                "primary-key: [status]\noptions: {bucket: 1}");
        load("1,a,+I", "2,b,+I", "3,c,+I");
        stream(
                        "create",
                        "s",
                        "--on",
                        ORDERS,
                        "--show-initial-rows",
                        "--into",
                        "shop.by_status",
                        "--columns",
                        "id,status")
                .exits(0);

        load("1,b,+I", "2,a,+I", "3,d,+I");

        assertThat(shell.rows("shop.by_status")).containsExactly("a,2", "b,1", "d,3");
    }

    @Test
    void aTargetWithAnotherKeyKeepsNoRowThatCameAndWentWithinASnapshot() {
        keyedOrders("changelog-producer: input");
        table(
                "shop.by_status",
                "{name: status, type: STRING}, {name: id, type: INT}",
                "primary-key: [status]\noptions: {bucket: 1}");
        stream("create", "s", "--on", ORDERS, "--type", "detail", "--columns", "id,status")
                .exits(0);
        load("1,a,+I", "1,b,+U", "1,c,+U", "2,z,+I", "2,z,-D");

        stream("consume", "s", "--into", "shop.by_status").exits(0);

        assertThat(shell.rows("shop.by_status")).containsExactly("c,1");
    }

    @Test
    void aLogIsAppliedByTheTargetsOpColumn() {
        table(
                "shop.now",
                "{name: id, type: INT}, {name: status, type: STRING}",
                "primary-key: [id]\noptions: {bucket: 1, inlet.op-column: op}");
        load("1,new,I", "2,new,I", "1,paid,U", "2,,D");

        stream("create", "s", "--on", ORDERS, "--show-initial-rows", "--into", "shop.now")
                .exits(0);

        assertThat(shell.rows("shop.now")).containsExactly("1,paid");
    }

    @Test
    void aSelectionFollowsItsColumnsThroughARename() {
        keyedOrders("");
        stream(
                        "create",
                        "s",
                        "--on",
                        ORDERS,
                        "--into",
                        "shop.paid",
                        "--columns",
                        "id,status",
                        "--where",
                        "status = 'paid'")
                .exits(0);
        table(ORDERS, "{name: id, type: INT}, {name: stage, type: STRING, renamed-from: status}", "");

        load("1,new,+I", "2,paid,+I");

        assertThat(shell.ok("read", "shop.paid", "--format", "csv").lines()).containsExactly("id,status", "2,paid");
        assertThat(stream("read", "s", "--columns", "status,_change", "--format", "csv")
                        .exits(0)
                        .lines())
                .containsExactly("stage,_change,_snapshot");
    }

    @Test
    void aCommitThatBlocksAStreamSaysSoAndSoDoesTheTargetsStatus() {
        keyedOrders("");
        table("shop.numbers", "{name: id, type: INT}, {name: status, type: INT}", "");
        stream("create", "s", "--on", ORDERS, "--into", "shop.numbers").exits(0);

        Outcome loaded = shell.ok("load", ORDERS, shell.write("a.csv", "id,status,op\n1,new,+I\n"));

        assertThat(loaded.err()).contains("The stream s is blocked", "Column status");
        assertThat(shell.ok("status", "shop.numbers").out()).contains("The stream s is blocked");
    }

    @Test
    void aRangeThatIsUnderWayIsPrintedToWhoeverDoesNotWait() {
        keyedOrders("");
        stream("create", "s", "--on", ORDERS).exits(0);
        load("1,new,+I");
        stream("consume", "s", "--into", "shop.copy", "--no-wait").exits(0);

        assertThat(stream("consume", "s", "--into", "shop.copy", "--no-wait", "--json")
                        .exits(0)
                        .field("key"))
                .containsExactly("_stream/s/1-1");
    }

    @Test
    void anAggregatingTargetTakesOldValuesBack() {
        keyedOrders("");
        table(
                "shop.sums",
                "{name: status, type: STRING}, {name: id, type: BIGINT}",
                "primary-key: [status]\noptions: {bucket: 1, merge-engine: aggregation, fields.id.aggregate-function: sum}");
        stream("create", "s", "--on", ORDERS, "--into", "shop.sums", "--columns", "id,status")
                .exits(0);
        load("1,new,+I", "2,new,+I", "4,new,+I");
        load("1,paid,+I", "4,,-D");

        assertThat(shell.rows("shop.sums")).containsExactly("new,2", "paid,1");
    }

    @Test
    void chainsFeedEachOtherAndCyclesAreRefused() {
        keyedOrders("");
        stream("create", "first", "--on", ORDERS, "--into", "shop.b").exits(0);
        stream("create", "second", "--on", "shop.b", "--into", "shop.c", "--type", "detail")
                .exits(0);
        stream("create", "by-hand", "--on", "shop.c").exits(0);
        load("1,new,+I");
        shell.stage("shop/orders/x.csv", "id,status,op\n1,,-D\n");
        shell.ok("run");

        assertThat(shell.rows("shop.b")).isEmpty();
        assertThat(shell.rows("shop.c")).containsExactly("1,new,'+I,delete,2", "1,new,'+I,insert,1");
        assertThat(stream("create", "back", "--on", "shop.c", "--into", ORDERS)
                        .exits(2)
                        .err())
                .contains("shop.c into shop.orders into shop.b into shop.c");
        stream("create", "self", "--on", ORDERS, "--into", ORDERS).exits(2);
        stream("consume", "by-hand", "--into", "shop.b").exits(2);
    }

    @Test
    void theSchemaMayChangeInsideARange() {
        table(ORDERS, "{name: id, type: INT}, {name: total, type: INT}", "primary-key: [id]\noptions: {bucket: 1}");
        shell.ok("load", ORDERS, shell.write("a.csv", "id,total\n1,10\n"));
        stream("create", "s", "--on", ORDERS, "--show-initial-rows").exits(0);
        stream("consume", "s", "--into", "shop.copy").exits(0);
        shell.ok("load", ORDERS, shell.write("b.csv", "id,total\n2,20\n"));
        table(ORDERS, "{name: id, type: INT}, {name: amount, type: BIGINT, renamed-from: total}", "");
        shell.ok("load", ORDERS, shell.write("c.csv", "id,amount,day\n3,30,2026-01-31\n"));

        stream("consume", "s", "--into", "shop.copy").exits(0);

        assertThat(shell.ok("read", "shop.copy", "--format", "csv").lines())
                .containsExactly("id,total,day", "1,10,", "2,20,", "3,30,2026-01-31");

        shell.apply("table: shop.orders\ncolumns: [{name: id, type: INT}, {name: day, type: DATE}]\n", "--allow-drop")
                .exits(0);
        shell.ok("load", ORDERS, shell.write("d.csv", "id,day\n2,2026-02-01\n"));
        stream("consume", "s", "--into", "shop.copy").exits(0);
        assertThat(shell.rows("shop.copy")).containsExactly("1,10,", "2,,2026-02-01", "3,30,2026-01-31");
    }

    @Test
    void aTargetThatTheStreamHasCreatedWidensWithItsSource() {
        shell.ok("load", ORDERS, shell.write("a.csv", "total,day\n1,2026-01-01\n"));
        stream("create", "s", "--on", ORDERS, "--show-initial-rows", "--into", "shop.copy")
                .exits(0);

        shell.ok("load", ORDERS, shell.write("b.csv", "total,day\n1.25,2026-01-01 10:00:00\n"));

        assertThat(shell.rows("shop.copy")).containsExactly("1.00,2026-01-01T00:00:00", "1.25,2026-01-01T10:00:00");
    }

    @Test
    void valuesOfEveryTypeArriveAsTheyWere() {
        List<String> types = List.of(
                "BOOLEAN",
                "TINYINT",
                "FLOAT",
                "DOUBLE",
                "DECIMAL(38, 10)",
                "DECIMAL(5, 2)",
                "STRING",
                "BYTES",
                "DATE",
                "TIME(3)",
                "TIMESTAMP(9)",
                "TIMESTAMP(3) WITH LOCAL TIME ZONE",
                "ARRAY<ROW<a INT, b STRING>>",
                "MAP<INT, ARRAY<DOUBLE>>",
                "VARIANT");
        List<String> values = List.of(
                "true",
                "-128",
                "0.1",
                "\"NaN\"",
                "1234567890123456789012345678.0123456789",
                "-1.5",
                "\"NULL\"",
                "\"AP8=\"",
                "\"1600-02-29\"",
                "\"23:59:59.999\"",
                "\"1969-12-31T23:59:59.123456789\"",
                "\"1969-12-31T23:59:59.5Z\"",
                "[{\"a\":1,\"b\":null},null]",
                "{\"7\":[1.5,null]}",
                "{\"x\":[1,\"y\"]}");
        StringBuilder columns = new StringBuilder("{name: id, type: INT}");
        StringBuilder row = new StringBuilder();
        for (int i = 0; i < types.size(); i++) {
            columns.append(", {name: c")
                    .append(i)
                    .append(", type: \"")
                    .append(types.get(i))
                    .append("\"}");
            row.append(",\"c").append(i).append("\":").append(values.get(i));
        }
        table(ORDERS, columns.toString(), "primary-key: [id]\noptions: {bucket: 1}");
        stream("create", "s", "--on", ORDERS, "--into", "shop.copy").exits(0);
        shell.ok("load", ORDERS, shell.write("a.jsonl", "{\"id\":1" + row + "}\n{\"id\":2}\n{\"id\":3" + row + "}\n"));
        shell.ok("load", ORDERS, shell.write("b.jsonl", "{\"id\":1}\n{\"id\":2" + row + "}\n{\"id\":3" + row + "}\n"));

        assertThat(shell.ok("read", "shop.copy", "--json").out())
                .contains("NaN")
                .isEqualTo(shell.ok("read", ORDERS, "--json").out());
        assertThat(shell.ok("loads", "shop.copy", "--json").field("rows")).containsExactly("3", "2");
    }

    @Test
    void aRowThatDoesNotFitTheTargetIsRejectedWhereTheTargetSaysSo() {
        keyedOrders("");
        table(
                "shop.copy",
                "{name: id, type: INT}, {name: status, type: INT}",
                "primary-key: [id]\noptions: {bucket: 1, inlet.on-error: skip-rows}");
        load("2,7,+I", "3,8,+I");
        stream("create", "s", "--on", ORDERS, "--show-initial-rows", "--into", "shop.copy", "--columns", "id,status")
                .exits(0);

        load("1,many,+I", "2,,-D");

        assertThat(shell.rows("shop.copy")).containsExactly("3,8");
        assertThat(shell.ok("rejects", "shop.copy", "_stream/s/2-2", "--json").field("text"))
                .containsExactly("{\"id\":1,\"status\":\"many\"}");
    }

    @Test
    void aStreamWhoseSourceWasDroppedIsStaleUntilItIsReset() {
        keyedOrders("");
        stream("create", "s", "--on", ORDERS, "--into", "shop.copy").exits(0);
        shell.ok("table", "drop", ORDERS);
        keyedOrders("");
        load("1,new,+I");

        assertThat(show("s").get("state").asText()).isEqualTo("stale");
        assertThat(stream("read", "s").exits(1).err()).contains("stale", "was dropped", "inlet stream reset s");
        stream("consume", "s").exits(1);
        assertThat(shell.ok("run").err()).contains("stale");
        assertThat(shell.ok("status", "shop.copy", "--json").field("next").get(0))
                .startsWith("The stream s is stale");

        stream("reset", "s", "--snapshot", "0").exits(0);
        load("2,new,+I");
        assertThat(shell.rows("shop.copy")).containsExactly("1,new,'+I", "2,new,'+I");
    }

    @Test
    void aDroppedTargetIsNotFilledWithJustTheLaterRows() {
        keyedOrders("");
        stream("create", "s", "--on", ORDERS, "--into", "shop.copy").exits(0);
        load("1,new,+I");
        shell.ok("table", "drop", "shop.copy");
        load("2,new,+I");

        assertThat(stream("consume", "s").exits(1).err()).contains("blocked", "shop.copy was dropped");
        shell.run("read", "shop.copy").exits(2);
        stream("reset", "s", "--show-initial-rows").exits(0);
        assertThat(shell.rows("shop.copy")).containsExactly("1,new,'+I", "2,new,'+I");
    }

    @Test
    void wrongRequestsAreRefusedWithTheirRemedy() {
        keyedOrders("");
        table(
                "shop.brief",
                "{name: id, type: INT}, {name: at, type: INT}",
                "primary-key: [id]\noptions: {bucket: 1, record-level.expire-time: 1 d, record-level.time-field: at}");
        stream("create", "orders", "--on", ORDERS).exits(0);

        assertThat(stream("create", "orders", "--on", ORDERS).exits(2).err()).contains("exists");
        assertThat(stream("show", "order").exits(2).err()).contains("no stream order", "orders");
        assertThat(stream("create", "../x", "--on", ORDERS).exits(2).err()).contains("not a stream's name");
        assertThat(stream("create", "x", "--on", "shop.brief").exits(2).err()).contains("record-level.expire-time");
        assertThat(stream("create", "x", "--on", ORDERS, "--type", "all")
                        .exits(2)
                        .err())
                .contains("min-delta");
        assertThat(stream("consume", "orders").exits(2).err()).contains("--into");
        stream("create", "x", "--on", "shop.none").exits(2);
        stream("create", "x", "--on", ORDERS, "--max-age", "soon").exits(2);
        stream("create", "x", "--on", ORDERS, "--into", "shop.x", "--where", "colour = 1")
                .exits(2);
        stream("reset", "orders", "--snapshot", "9").exits(2);
        stream("list", "shop.order").exits(2);
        shell.run("read", "shop.x").exits(2);

        assertThat(shell.rows(ORDERS + "$consumers")).containsExactly("inlet-stream-orders,1");
        stream("drop", "orders").exits(0);
        stream("drop", "orders").exits(2);
        assertThat(shell.rows(ORDERS + "$consumers")).isEmpty();
        assertThat(stream("list", "--json").out()).isEmpty();
    }
}
