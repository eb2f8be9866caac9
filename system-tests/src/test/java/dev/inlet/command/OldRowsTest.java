package dev.inlet.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.paimon.schema.SchemaChange;
import org.apache.paimon.table.FileStoreTable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rows that were loaded before {@code table apply} changed their table read correctly straight after it. */
class OldRowsTest {
    private static final String KEYED = "primary-key: [id]\noptions: {bucket: 1}";

    private record Retype(String from, String to, String written, String read) {}

    private static final List<Retype> RETYPES = List.of(
            new Retype("TINYINT", "BIGINT", "-128", "-128"),
            new Retype("SMALLINT", "FLOAT", "32767", "32767.0"),
            new Retype("INT", "DOUBLE", "16777217", "16777217.0"),
            new Retype("FLOAT", "DOUBLE", "1.5", "1.5"),
            new Retype("BIGINT", "DECIMAL(21, 2)", "9223372036854775807", "9223372036854775807.00"),
            new Retype("DECIMAL(5, 1)", "DECIMAL(30, 3)", "-1234.5", "-1234.500"),
            new Retype("VARCHAR(3)", "STRING", "abc", "abc"),
            new Retype("VARBINARY(2)", "BYTES", "aGk=", "aGk="),
            new Retype("DATE", "TIMESTAMP(6)", "1969-12-31", "1969-12-31T00:00:00"),
            new Retype("TIMESTAMP(3)", "TIMESTAMP(9)", "1960-01-31T08:05:00.123", "1960-01-31T08:05:00.123"),
            new Retype("TIMESTAMP_LTZ(3)", "TIMESTAMP_LTZ(6)", "2026-01-31T08:05:00.123Z", "2026-01-31T08:05:00.123Z"),
            new Retype("BIGINT", "STRING", "10", "10"),
            new Retype("BOOLEAN", "STRING", "true", "true"),
            new Retype("DATE", "STRING", "2026-01-31", "2026-01-31"));

    private Shell shell;

    @BeforeEach
    void openShell(@TempDir Path directory) {
        shell = new Shell(directory);
    }

    private static String each(Function<Integer, String> text) {
        return IntStream.range(0, RETYPES.size()).boxed().map(text).collect(Collectors.joining(","));
    }

    private static String table(Function<Retype, String> type, String keys) {
        return "table: a.b\ncolumns: [{name: id, type: INT}, "
                + each(i -> " {name: c" + i + ", type: '" + type.apply(RETYPES.get(i)) + "'}") + "]\n" + keys;
    }

    private void load(String name, int id) {
        shell.ok(
                "load",
                "a.b",
                shell.write(
                        name,
                        "id," + each(i -> "c" + i) + "\n" + id + ","
                                + each(i -> RETYPES.get(i).written())));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", KEYED})
    void everyAllowedChangeOfTypeKeepsTheValuesAndTheirFilters(String keys) {
        String values = each(i -> RETYPES.get(i).read());
        shell.apply(table(Retype::from, keys)).exits(0);
        load("old.csv", 1);

        shell.apply(table(Retype::to, keys)).exits(0);

        assertThat(shell.rows("a.b")).containsExactly("1," + values);
        String filter = "c0 > -1000 and c2 = 16777217 and c5 < -1234.499 and c8 < '1969-12-31T00:00:01' and c11 < '9'";
        assertThat(shell.ok("read", "a.b", "--count", "--where", filter).lines())
                .containsExactly("1");
        load("new.csv", 2);
        shell.ok("compact", "a.b", "--full");
        assertThat(shell.rows("a.b")).containsExactly("1," + values, "2," + values);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", KEYED})
    void aNestedFieldIsRenamedAndFilesMayKeepItsOldName(String keys) {
        String before =
                "table: a.b\ncolumns: [{name: id, type: INT}, {name: v, type: 'ARRAY<ROW<at ROW<code INT, x INT>>>'}]\n";
        String after = "table: a.b\ncolumns: [{name: v, type: 'ARRAY<ROW<at ROW<zip BIGINT, x INT>>>',"
                + " fields-renamed-from: {at.zip: code}}]";
        shell.apply(before + keys).exits(0);
        shell.ok("load", "a.b", shell.write("a.json", "{\"id\": 1, \"v\": [{\"at\": {\"code\": 7}}]}"));

        assertThat(shell.apply(after).exits(0).out()).contains("rename column v.element.at.code to v.element.at.zip");
        assertThat(shell.apply(after).out()).contains("no changes");
        shell.ok("load", "a.b", shell.write("b.json", "{\"id\": 2, \"v\": [{\"at\": {\"code\": 8}}]}"));

        assertThat(shell.ok("read", "a.b", "--json").lines())
                .containsExactlyInAnyOrder(
                        "{\"id\":1,\"v\":[{\"at\":{\"zip\":7,\"x\":null}}]}",
                        "{\"id\":2,\"v\":[{\"at\":{\"zip\":8,\"x\":null}}]}");
        assertThat(shell.apply(after.replace("at.zip: code", "zip: code"))
                        .exits(2)
                        .err())
                .contains("has no field zip");
    }

    @Test
    void severalFieldsAreRenamedAtOnceAlongWithTheirParents() {
        shell.apply("table: a.b\ncolumns: [{name: id, type: INT}, {name: v, type: 'ROW<a INT, at ROW<b INT, c INT>>'}]")
                .exits(0);
        String row = "{\"id\": 1, \"v\": {\"a\": 2, \"at\": {\"b\": 3, \"c\": 4}}}";
        shell.ok("load", "a.b", shell.write("a.json", row));
        String after = "table: a.b\ncolumns: [{name: id, type: INT NOT NULL}, {name: w, renamed-from: v, type:"
                + " 'ROW<x BIGINT, in ROW<y INT, z INT>>', fields-renamed-from: {x: a, in: at, in.y: b, in.z: c}}]";

        shell.apply(after + "\noptions: {merge-engine: first-row}").exits(2);
        shell.apply(after, "--dry-run").exits(0);
        assertThat(shell.ok("read", "a.b$schemas", "--count").lines()).containsExactly("1");
        shell.apply(after).exits(0);

        assertThat(shell.apply(after).out()).contains("no changes");
        shell.ok("load", "a.b", shell.write("b.json", row));
        assertThat(shell.ok("read", "a.b", "--json").lines())
                .hasSize(2)
                .containsOnly("{\"id\":1,\"w\":{\"x\":2,\"in\":{\"y\":3,\"z\":4}}}");
    }

    @Test
    void aFieldIsNotRenamedToOrFromANameThatIsInUse() {
        String table = "table: a.b\ncolumns: [{name: v, type: 'ROW<%s>', fields-renamed-from: {%s}}]";
        shell.apply(table.formatted("a INT, b INT", "")).exits(0);
        shell.ok("load", "a.b", shell.write("a.json", "{\"v\": {\"a\": 1, \"b\": 2}}"));

        assertThat(shell.apply(table.formatted("b INT", "b: a"), "--allow-drop")
                        .exits(2)
                        .err())
                .contains("v has both a and b");
        assertThat(shell.apply(table.formatted("b INT, c INT", "c: b")).exits(2).err())
                .contains("still has the field b");
    }

    @ParameterizedTest
    @CsvSource({"partition.default-name, none, __DEFAULT_PARTITION__", "partition.legacy-name, false, true"})
    void partitionsKeepTheirFolders(String option, String other, String original) throws Exception {
        shell.apply("table: a.b\ncolumns: [{name: id, type: INT}, {name: day, type: DATE}]\npartition-by: [day]")
                .exits(0);
        shell.ok("load", "a.b", shell.write("a.csv", "id,day\n1,2026-01-31\n2,\n"));
        String setting = "table: a.b\noptions: {" + option + ": %s}";

        assertThat(shell.apply(setting.formatted(other)).exits(2).err()).contains("would find the rows in day=");
        assertThat(shell.rows("a.b")).containsExactly("1,2026-01-31", "2,");

        ((FileStoreTable) shell.paimon("a.b")).schemaManager().commitChanges(SchemaChange.setOption(option, other));
        shell.apply(setting.formatted(original)).exits(0);
        assertThat(shell.rows("a.b")).containsExactly("1,2026-01-31", "2,");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sequence.field: v", "ignore-delete: true"})
    void aNewMergeOptionBringsNoRowBack(String option) {
        shell.apply("table: a.b\ncolumns: [{name: id, type: INT}, {name: v, type: INT}]\nprimary-key: [id]\n"
                        + "options: {bucket: 1, inlet.op-column: op}")
                .exits(0);
        shell.ok("load", "a.b", shell.write("a.csv", "op,id,v\nI,1,9\nI,2,9\n"));
        shell.ok("load", "a.b", shell.write("b.csv", "op,id,v\nD,1,1\nU,2,1\n"));
        String change = "table: a.b\noptions: {" + option + "}";

        assertThat(shell.apply(change).exits(2).err()).contains("inlet compact --full a.b");
        shell.apply(change, "--allow-drop", "--dry-run").exits(0);
        shell.ok("compact", "--full", "a.b");
        shell.apply(change).exits(0);

        assertThat(shell.rows("a.b")).containsExactly("2,1");
    }

    @Test
    void aComputedColumnFollowsItsRenamedSource() {
        shell.apply("table: a.b\ncolumns: [{name: ts, type: TIMESTAMP(0)}, {name: day, type: DATE, from: date(ts)}]")
                .exits(0);
        shell.apply("table: a.b\ncolumns: [{name: at, type: TIMESTAMP(0), renamed-from: ts}]")
                .exits(0);

        shell.ok("load", "a.b", shell.write("a.csv", "at\n2026-01-30T08:00:00\n"));
        shell.ok("load", "a.b", shell.write("b.json", "{\"at\": \"2026-01-31T08:00:00\"}"));

        assertThat(shell.rows("a.b"))
                .containsExactly("2026-01-30T08:00:00,2026-01-30", "2026-01-31T08:00:00,2026-01-31");
    }

    @Test
    void filesMayUseAFieldsFormerNameThatTheTableNeverHad() {
        String table = "table: a.b\ncolumns: [{name: v, type: 'ROW<a INT>', fields-renamed-from: {a: %s}}]";
        shell.apply(table.formatted("old")).exits(0);
        shell.apply(table.formatted("older")).exits(0);

        shell.ok("load", "a.b", shell.write("a.json", "{\"v\": {\"old\": 1}}\n{\"v\": {\"older\": 2}}"));

        assertThat(shell.ok("read", "a.b", "--json").lines()).containsExactly("{\"v\":{\"a\":1}}", "{\"v\":{\"a\":2}}");
    }

    @Test
    void theRowsAreNotHiddenBehindABranch() {
        shell.ok("load", "a.b", shell.write("a.csv", "id\n1\n"));

        assertThat(shell.apply("table: a.b\noptions: {branch: b}").exits(2).err())
                .contains("option branch");
    }

    @Test
    void aColumnThatIsDroppedAndAddedAgainIsEmpty() {
        String both = "table: a.b\ncolumns: [{name: id, type: INT}, {name: v, type: INT}]\n" + KEYED;
        shell.apply(both).exits(0);
        shell.ok("load", "a.b", shell.write("a.csv", "id,v\n1,7\n"));

        shell.apply("table: a.b\ncolumns: [{name: id, type: INT}]", "--allow-drop")
                .exits(0);
        shell.apply(both).exits(0);

        assertThat(shell.rows("a.b")).containsExactly("1,");
    }

    @Test
    void aDryRunOfALoadShowsTheWiderTypeAndShowHidesTheMarks() {
        shell.ok("load", "a.b", shell.write("a.csv", "id,v\n1,7\n"));

        assertThat(shell.ok("load", "a.b", shell.write("b.csv", "id,v\n2,7.5\n"), "--dry-run")
                        .out())
                .contains("DECIMAL(20, 1)");
        String shown = shell.ok("table", "show", "a.b").out();
        assertThat(shown).contains("{name: v, type: BIGINT}").doesNotContain("inferred");
        assertThat(shell.apply(shown).exits(0).err()).contains("inferred types of id, v");
        assertThat(shell.apply(shown).exits(0).err()).isEmpty();
    }
}
