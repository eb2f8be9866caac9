package dev.inlet.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DebeziumTest extends OnOneTable {
    private static final String FORMAT = "inlet.format: debezium-json";
    private static final String TYPED_COLUMNS =
            "d DATE; ms TIMESTAMP(3); us TIMESTAMP(6); z TIMESTAMP_LTZ(6); t TIME(3); n 'DECIMAL(12, 2)';"
                    + " free 'DECIMAL(12, 3)'; days ARRAY<DATE>";
    private static final String TYPED_ROW = "{'id': 1, 'd': -1, 'ms': -86399999, 'us': 1769846700000001,"
            + " 'z': '2026-01-31T08:05:00Z', 't': 29100000000, 'n': '+x4=', 'free': {'scale': 1, 'value': 'fQ=='},"
            + " 'days': [20484, null]}";
    private static final String SCHEMA = """
            {'type': 'struct', 'fields': [{'field': 'after', 'type': 'struct', 'fields': [
            {'field': 'id', 'type': 'int32'}, {'field': 'd', 'type': 'int32', 'name': 'io.debezium.time.Date'},
            {'field': 'ms', 'type': 'int64', 'name': 'io.debezium.time.Timestamp'},
            {'field': 'us', 'type': 'int64', 'name': 'io.debezium.time.MicroTimestamp'},
            {'field': 'z', 'type': 'string', 'name': 'io.debezium.time.ZonedTimestamp'},
            {'field': 't', 'type': 'int64', 'name': 'io.debezium.time.MicroTime'},
            {'field': 'n', 'type': 'bytes', 'name': 'org.apache.kafka.connect.data.Decimal', 'parameters': {'scale': '2'}},
            {'field': 'free', 'type': 'struct', 'name': 'io.debezium.data.VariableScaleDecimal'},
            {'field': 'days', 'type': 'array', 'items': {'type': 'int32', 'name': 'io.debezium.time.Date'}}]}]}
            """.replace("\n", " ");

    private static String event(String op, String before, String after) {
        return "{'before': " + before + ", 'after': " + after + ", 'source': {'db': 'x'}, 'op': '" + op
                + "', 'ts_ms': 1}";
    }

    private static String enveloped(String schema, String event) {
        return "{'schema': " + schema + ", 'payload': " + event + "}";
    }

    private static String row(int id, String value) {
        return "{'id': " + id + ", 'a': " + value + "}";
    }

    @Test
    void followsSnapshotUpdatesDeletesAndAChangedKey() {
        keyed("a INT NOT NULL", FORMAT + ", changelog-producer: input");

        JsonNode report = load(
                "null",
                event("r", "null", row(1, "1")),
                enveloped("null", event("c", "null", row(2, "2"))),
                event("c", "null", row(3, "3")),
                event("u", "null", row(1, "4")),
                event("u", row(1, "4"), row(1, "5")),
                event("d", row(2, "null"), "null"),
                enveloped("null", "null"),
                event("u", row(3, "3"), row(4, "3")),
                "null");

        assertThat(report.get("rows").asInt()).isEqualTo(7);
        assertThat(rows()).containsExactly("1,5", "4,3");
        assertThat(Changelog.of(shell.paimon("a.t"), 0))
                .containsExactly(
                        "+I,1,1", "+U,1,4", "-U,1,4", "+U,1,5", "+I,2,2", "-D,2,0", "+I,3,3", "-D,3,3", "+I,4,3");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void readsTheDefaultEncodings(boolean withSchema) {
        keyed(TYPED_COLUMNS, FORMAT + ", inlet.time-zone: Asia/Tokyo");
        String event = event("c", "null", TYPED_ROW);

        load(withSchema ? enveloped(SCHEMA, event) : event);

        assertThat(rows())
                .containsExactly("1,1969-12-31,1969-12-31T00:00:00.001,2026-01-31T08:05:00.000001,2026-01-31T08:05:00Z,"
                        + "08:05:00,-12.50,12.500,\"[\"\"2026-01-31\"\",null]\"");
    }

    @Test
    void schemaGivesANewTableItsTypesAndMayChangeWithinAFile() {
        String event = event("r", "null", TYPED_ROW);
        String events = file(enveloped(SCHEMA, event), enveloped(SCHEMA.replace("'2'", "'3'"), event));

        shell.ok("load", "a.t", events, "--option", "inlet.format=debezium-json");

        assertThat(shell.ok("read", "a.t", "--json").field("n")).containsExactly("-12.500", "-1.250");
        assertThat(shell.ok("table", "show", "a.t").out())
                .contains("DATE", "TIME(3)")
                .doesNotContain("ts_ms");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            TIMESTAMP(6)     | 473385600000
            TIME(3)          | 29100000
            'DECIMAL(9, 0)'  | '1234'
            """)
    void valueWithTwoMeaningsNeedsTheSchema(String type, String value) {
        keyed("a " + type, FORMAT);

        assertThat(refusal(event("c", "null", row(1, value))))
                .startsWith("1 a: ")
                .contains("schemas.enable");
    }

    @Test
    void bothRowsOfAChangedKeyAreRejectedTogether() {
        keyed("a INT", FORMAT + ", inlet.on-error: skip-rows");

        JsonNode report = load(
                event("c", "null", row(1, "1")),
                event("u", row(1, "1"), row(2, "'bad'")),
                "{'id': 5}",
                "{'op': '\\ud800'}",
                event("c", "null", row(3, "3")));

        assertThat(report.get("rejected").asInt()).isEqualTo(3);
        assertThat(rows()).containsExactly("1,1", "3,3");
    }

    @Test
    void sumNeedsTheOldRowOfAnUpdate() {
        keyed("a INT", FORMAT + ", merge-engine: aggregation, fields.a.aggregate-function: sum");
        load(event("c", "null", row(1, "10")));
        load(event("u", row(1, "10"), row(1, "12")));

        assertThat(refusal(event("u", "null", row(1, "13")))).contains("REPLICA IDENTITY");
        assertThat(rows()).containsExactly("1,12");
    }

    @Test
    void markOfAnUnchangedValueIsNeverStored() {
        String update = event("u", "null", row(1, "'__debezium_unavailable_value'"));
        keyed("a STRING", FORMAT);
        assertThat(refusal(update)).startsWith("1 a: ");

        keyed("a STRING", "merge-engine: partial-update");
        load(event("c", "null", row(1, "'long'")), update);
        assertThat(rows()).containsExactly("1,long");
    }

    @Test
    void appendTableTakesInsertsAloneAndNoTableTakesATruncation() {
        define("id INT; a INT", "options: {" + FORMAT + "}").exits(0);
        load(event("r", "null", row(1, "1")));

        assertThat(refusal(event("u", row(1, "1"), row(1, "2")))).contains("an update", "no primary key");
        assertThat(refusal(event("d", row(1, "1"), "null"))).contains("a delete", "no primary key");
        assertThat(refusal(event("t", "null", "null"))).contains("truncated");
        assertThat(rows()).containsExactly("1,1");
    }
}
