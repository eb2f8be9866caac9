package dev.inlet.command;

import static org.apache.paimon.data.BinaryString.fromString;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.paimon.data.GenericArray;
import org.apache.paimon.data.GenericRow;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableApplyTest {
    private static final String KEYED = """
            table: a.b
            columns:
              - {name: id, type: INT}
              - {name: total, type: INT, comment: Cents.}
              - {name: note, type: STRING, default: none}
            primary-key: [id]
            options: {bucket: 1}
            """;

    private Shell shell;

    @BeforeEach
    void openShell(@TempDir Path directory) {
        shell = new Shell(directory);
    }

    private void keyedTableWithARow() throws Exception {
        shell.apply(KEYED).exits(0);
        shell.insert("a.b", List.of(GenericRow.of(1, 250, fromString("x"))));
    }

    private static String columns(String columns) {
        return "table: a.b\ncolumns: [" + columns + "]\n";
    }

    @Test
    void createsATableThatKeepsSnapshotsForADayAndDoesNothingTheSecondTime() {
        assertThat(shell.apply(KEYED).exits(0).out()).contains("create the table", "add column id INT NOT NULL");
        assertThat(shell.paimon("a.b").options()).containsEntry("snapshot.time-retained", "1 d");

        assertThat(shell.apply(KEYED).exits(0).lines()).containsExactly("a.b: no changes");
        assertThat(shell.apply(KEYED, "--json").exits(0).out()).isEmpty();
        assertThat(shell.ok("read", "a.b$schemas", "--count").lines()).containsExactly("1");
    }

    @Test
    void aDryRunPrintsThePlanAndChangesNothing() {
        assertThat(shell.apply(KEYED, "--dry-run").exits(0).out()).contains("dry run", "create the table");
        assertThat(shell.ok("table", "list", "--json").out()).isEmpty();

        shell.apply(KEYED).exits(0);
        assertThat(shell.apply(columns("{name: more, type: DATE}"), "--dry-run", "--json")
                        .field("change"))
                .containsExactly("add-column");
        assertThat(shell.paimon("a.b").rowType().getFieldNames()).containsExactly("id", "total", "note");
    }

    @Test
    void altersEverythingAtOnceAndOldRowsStillRead() throws Exception {
        keyedTableWithARow();
        String altered = """
                table: a.b
                comment: Changed.
                columns:
                  - {name: note, type: STRING, comment: Why.}
                  - {name: added, type: DATE, default: 2026-01-31}
                  - {name: key, type: INT, renamed-from: id}
                  - {name: amount, type: "DECIMAL(12, 2)", renamed-from: total}
                primary-key: [key]
                options: {inlet.on-error: skip-rows, snapshot.time-retained: }
                """;

        assertThat(shell.apply(altered, "--json").exits(0).field("change"))
                .containsOnly(
                        "change-comment",
                        "change-default",
                        "add-column",
                        "rename-column",
                        "change-type",
                        "reorder-columns",
                        "set-option",
                        "remove-option");
        assertThat(shell.ok("read", "a.b", "--format", "csv").lines())
                .containsExactly("note,added,key,amount", "x,,1,250.00");
        assertThat(shell.apply(altered).lines()).containsExactly("a.b: no changes");
    }

    @Test
    void aColumnKeepsAllItsFormerNames() {
        shell.apply(columns("{name: a, type: INT}")).exits(0);
        shell.apply(columns("{name: b, type: INT, renamed-from: a}")).exits(0);
        shell.apply(columns("{name: c, type: INT, renamed-from: b}")).exits(0);

        assertThat(shell.apply(columns("{name: c, type: INT}")).out()).contains("no changes");
        assertThat(shell.ok("table", "show", "a.b").out()).contains("{name: c, type: INT, renamed-from: [a, b]}");
    }

    @Test
    void renamingASequenceFieldFollowsItIntoTheOptions() throws Exception {
        shell.apply(KEYED.replace("bucket: 1", "bucket: 1, sequence.field: total"))
                .exits(0);
        shell.insert("a.b", List.of(GenericRow.of(1, 250, null)));

        shell.apply(columns("{name: version, type: INT, renamed-from: total}") + "options: {sequence.field: version}")
                .exits(0);

        assertThat(shell.paimon("a.b").options()).containsEntry("sequence.field", "version");
    }

    @Test
    void keepsWhatTheFileLeavesOutUnlessAllowedToDrop() throws Exception {
        keyedTableWithARow();
        String shorter = columns("{name: id, type: INT}, {name: note, type: STRING, default: none}");

        assertThat(shell.apply(shorter).exits(0).err()).contains("Keeping the column total", "--allow-drop");
        assertThat(shell.rows("a.b")).containsExactly("1,250,x");

        assertThat(shell.apply(shorter, "--allow-drop").exits(0).out()).contains("drop column total");
        assertThat(shell.rows("a.b")).containsExactly("1,x");
        assertThat(shell.paimon("a.b").options()).containsEntry("bucket", "1");
    }

    @Test
    void changesFieldsInsideRowsAndArrays() throws Exception {
        shell.apply(columns("{name: items, type: 'ARRAY<ROW<n INT, gone INT>>'}"))
                .exits(0);
        shell.insert("a.b", List.of(GenericRow.of(new GenericArray(new Object[] {GenericRow.of(7, 8)}))));
        String altered = columns("{name: items, type: \"ARRAY<ROW<n BIGINT COMMENT 'Count', sku STRING>>\"}");

        shell.apply(altered, "--allow-drop").exits(0);

        assertThat(shell.ok("read", "a.b", "--json").lines()).containsExactly("{\"items\":[{\"n\":7,\"sku\":null}]}");
        assertThat(shell.apply(altered).out()).contains("no changes");
    }

    @Test
    void forbidsNullsOnlyWhereThereAreNone() throws Exception {
        shell.apply(columns("{name: full, type: INT}, {name: holed, type: INT}"))
                .exits(0);
        shell.insert("a.b", List.of(GenericRow.of(1, null)));
        shell.apply(columns("{name: later, type: INT}")).exits(0);

        for (String column : List.of("holed", "later")) {
            assertThat(shell.apply(columns("{name: " + column + ", type: INT NOT NULL}"))
                            .exits(2)
                            .err())
                    .contains("hold null there");
        }
        shell.apply(columns("{name: full, type: INT NOT NULL}")).exits(0);
        assertThat(shell.ok("table", "show", "a.b").out())
                .contains("INT NOT NULL")
                .doesNotContain("alter-column");
        assertThat(shell.apply(columns("{name: full, type: INT}")).out()).contains("from INT NOT NULL to INT");
    }

    @Test
    void anEmptyTableTakesChangesThatRowsWouldNotSurvive() {
        shell.apply(KEYED).exits(0);
        shell.apply(columns("{name: total, type: TINYINT}, {name: must, type: INT NOT NULL}") + "options: {bucket: 8}")
                .exits(0);
        assertThat(shell.ok("table", "show", "a.b").out()).contains("TINYINT", "must, type: INT NOT NULL", "bucket: 8");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            columns: [{name: total, type: SMALLINT}]                  | could lose or alter
            columns: [{name: total, type: FLOAT}]                     | could lose or alter
            columns: [{name: total, type: 'DECIMAL(10, 2)'}]          | could lose or alter
            columns: [{name: note, type: VARCHAR(5)}]                 | could lose or alter
            columns: [{name: note, type: INT}]                        | could lose or alter
            columns: [{name: id, type: BIGINT}]                       | part of a key
            columns: [{name: more, type: INT NOT NULL}]               | cannot be NOT NULL
            columns: [{name: note, type: STRING NOT NULL}]            | replaced rows
            columns: [{name: note, type: STRING, renamed-from: total}] | has both
            primary-key: [note]                                       | cannot change
            partition-by: [note]                                      | cannot change
            options: {bucket: 2}                                      | lose track of their keys
            """)
    void refusesWhatWouldLoseData(String line, String reason) throws Exception {
        keyedTableWithARow();

        assertThat(shell.apply("table: a.b\n" + line).exits(2).err()).contains("t.yaml, line 2", reason);
        assertThat(shell.ok("read", "a.b$schemas", "--count").lines()).containsExactly("1");
    }

    @Test
    void aDryRunRefusesWhatPaimonWould() throws Exception {
        keyedTableWithARow();
        assertThat(shell.apply("table: a.b\noptions: {merge-engine: partial-update}", "--dry-run")
                        .exits(2)
                        .err())
                .contains("t.yaml", "merge-engine");
    }

    @Test
    void whatShowPrintsAppliesBackWithNoChangeAndCreatesTheSameTableElsewhere() {
        shell.apply("""
                        table: a.b
                        comment: "Two\\nlines: with \\e[31m and # marks"
                        columns:
                          - {name: "Cost (€), net", type: "DECIMAL(5, 1)", default: 1.5, renamed-from: [x, "y: z"]}
                          - {name: no, type: STRING, default: 010, comment: "null"}
                          - {name: blank, type: STRING, default: ""}
                          - {name: deep, type: "MAP<STRING NOT NULL, ROW<`a b` ARRAY<INT NOT NULL> COMMENT 'it''s'>>"}
                          - {name: at, type: TIMESTAMP_LTZ(3)}
                          - {name: day, type: DATE, from: date(at)}
                        partition-by: day
                        options: {inlet.csv.delimiter: "\\t", inlet.csv.null: NULL, owner.version: 1.10}
                        """).exits(0);
        String shown = shell.ok("table", "show", "a.b").out();

        assertThat(shown).contains("default: \"010\"", "owner.version: \"1.10\"", "inlet.csv.null: \"NULL\"");
        assertThat(shell.apply(shown, "--allow-drop").lines()).containsExactly("a.b: no changes");
        assertThat(shell.apply(shell.ok("table", "show", "a.b", "--json").out()).lines())
                .containsExactly("a.b: no changes");
        shell.apply(shown, "--home", "other").exits(0);
        assertThat(shell.ok("--home", "other", "table", "show", "a.b").out()).isEqualTo(shown);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            {name: id, type: INT}                    | partition-by: di     | Did you mean id?
            {name: id, type: INT}                    | options: {bucket: 2} | bucket-key
            {name: id, type: BLOB}                   | comment: x           | BLOB
            {name: id, type: INT, default: many}     | comment: x           | many
            {name: id, type: INT, from: 'week(at)'}  | comment: x           | week(at)
            """)
    void createsNoTableThatCouldNotBeLoaded(String column, String line, String remedy) {
        assertThat(shell.apply(columns(column) + line).exits(2).err()).contains("t.yaml, line", remedy);
        assertThat(shell.ok("table", "list", "--json").out()).isEmpty();
    }

    @Test
    void theCatalogsDefaultsCountForANewTable() {
        String defaults = "{\"table-default.bucket\": 2, \"table-default.snapshot.time-retained\": \"7 d\"}";
        new Shell(shell.directory(), Map.of("INLET_CATALOG_OPTIONS", defaults), false)
                .apply(columns("{name: id, type: INT}") + "primary-key: id")
                .exits(0);
        assertThat(shell.ok("table", "show", "a.b").out()).contains("bucket: 2", "snapshot.time-retained: 7 d");
    }

    @Test
    void theCatalogsDefaultsCountForAnInferredTable() {
        String defaults =
                "{\"table-default.inlet.csv.header\": false, \"table-default.inlet.csv.columns\": \"x,z\", \"table-default.snapshot.time-retained\": \"7 d\"}";
        Shell user = new Shell(shell.directory(), Map.of("INLET_CATALOG_OPTIONS", defaults), false);
        String file = user.write("a.csv", "one,two\nthree,four\n");

        assertThat(user.ok("load", "a.b", file, "--dry-run").out()).doesNotContain("column one");
        user.ok("load", "a.b", file);

        assertThat(user.rows("a.b")).containsExactly("one,two", "three,four");
        assertThat(user.ok("table", "show", "a.b").out()).contains("snapshot.time-retained: 7 d");
    }

    @Test
    void warnsOfAnOptionThatLooksLikeASlip() {
        assertThat(shell.apply(columns("{name: a, type: INT}") + "options:\n  buckets: 4\n  on-error: stop")
                        .exits(0)
                        .err())
                .contains("line 4", "Did you mean bucket?", "Did you mean inlet.on-error?");
    }

    @Test
    void listsAndDropsTables() throws Exception {
        keyedTableWithARow();
        assertThat(shell.ok("table", "list", "--json").field("table")).containsExactly("a.b");

        shell.ok("table", "drop", "a.b");

        assertThat(shell.ok("table", "list", "--json").out()).isEmpty();
        assertThat(shell.run("table", "drop", "a.b").exits(2).err()).contains("There is no table a.b");
    }
}
