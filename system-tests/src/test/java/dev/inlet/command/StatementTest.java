package dev.inlet.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.paimon.table.source.ReadBuilder;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code delete} and {@code update}. */
class StatementTest {
    private static final String T = "db.t";
    private static final String COLUMNS =
            "table: db.t\ncolumns: [{name: id, type: INT}, {name: p, type: INT}, {name: n, type: INT}, {name: note, type: STRING}]\n";
    private static final String KEYED = "primary-key: [id]\noptions: {";

    @TempDir
    Path folder;

    private Shell shell;

    @BeforeEach
    void openShell() {
        shell = new Shell(folder);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "partition-by: [p]",
                "options: {bucket: 2, bucket-key: id, file.format: orc}",
                KEYED + "bucket: 2}",
                KEYED + "bucket: 1, sequence.field: n, ignore-delete: true}",
                KEYED + "bucket: 1, deletion-vectors.enabled: true}",
                KEYED + "bucket: 1, deletion-vectors.enabled: true, merge-engine: partial-update}",
                KEYED + "bucket: 1, merge-engine: partial-update, partial-update.remove-record-on-delete: true}",
                KEYED + "bucket: 1, merge-engine: partial-update, fields.n.sequence-group: note}",
                KEYED + "bucket: 1, merge-engine: aggregation, fields.n.aggregate-function: sum}",
                KEYED + "bucket: 1, merge-engine: first-row}",
                KEYED + "bucket: -1, dynamic-bucket.target-row-num: 2, deletion-vectors.enabled: true}",
                "partition-by: [p]\n" + KEYED + "bucket: -1}",
                KEYED + "bucket: -2, postpone.default-bucket-num: 2}",
            })
    void statementsAndOverwritesMeanTheSameOnEveryKindOfTable(String kind) {
        shell.apply(COLUMNS + kind).exits(0);
        load("1,1,10,a", "3,1,30,c", "5,2,,e");
        load("2,1,20,b", "4,2,40,d");

        assertThat(change("update", "--set", "n=7", "--set", "note=null", "--where", "n >= 30"))
                .isEqualTo(2);
        assertThat(change("delete", "--where", "n <> 7 AND note <> 'b'")).isEqualTo(1);
        assertThat(change("update", "--set", "note='it''s'", "--where", "n IS NULL"))
                .isEqualTo(1);
        load("1,1,11,again");
        assertThat(shell.rows(T)).containsExactly("1,1,11,again", "2,1,20,b", "3,1,7,", "4,2,7,", "5,2,,it's");

        shell.ok("load", T, shell.write("a.csv", "id,p,n,note\n2,1,1,x\n8,2,1,y\n"), "--mode", "overwrite");
        load("1,1,1,z", kind.contains(KEYED) ? "8,2,,y" : "");
        assertThat(shell.rows(T)).hasSize(3).contains("1,1,1,z", "2,1,1,x");
        assertThat(change("delete", "--where", "TRUE")).isEqualTo(3);
        assertThat(shell.rows(T)).isEmpty();
        shell.ok("verify", T);
    }

    @Test
    void anAggregateIsSetRatherThanAddedToAndLaterLoadsAddToIt() {
        shell.apply(COLUMNS + KEYED + "bucket: 1, merge-engine: aggregation, fields.n.aggregate-function: sum}")
                .exits(0);
        load("1,1,10,a", "2,1,1,b");
        load("1,1,10,a", "2,1,1,b");

        assertThat(change("update", "--set", "n=5", "--where", "n = 20")).isEqualTo(1);
        load("1,1,1,a");

        assertThat(shell.rows(T)).containsExactly("1,1,6,a", "2,1,2,b");
    }

    @Test
    void aFileThatTheConditionSkipsStillCountsForTheKeysThatItShares() {
        shell.apply(COLUMNS + KEYED + "bucket: 1, merge-engine: partial-update}")
                .exits(0);
        load("1,1,1,a", "5,1,1,old");
        load("5,1,1,new", "9,1,1,z");

        change("delete", "--where", "id = 9");

        assertThat(shell.rows(T)).containsExactly("1,1,1,a", "5,1,1,new");
    }

    @Test
    void aStatementIsOneSnapshotInItsPlaceAndLeavesOtherFilesAlone() {
        shell.apply(COLUMNS + "partition-by: [p]").exits(0);
        load("1,1,1,a", "2,1,2,b");
        load("3,1,3,c");
        List<String> files = dataFiles();
        shell.ok("load", T, shell.write("before.csv", "id,p,n\n4,3,1\n"), "--no-wait");
        shell.ok("update", T, "--set", "p=2", "--where", "n = 1", "--no-wait");
        shell.ok("load", T, shell.write("after.csv", "id,p,n\n5,1,1\n"), "--no-wait");
        shell.ok("run");

        assertThat(shell.rows(T)).containsExactly("1,2,1,a", "2,1,2,b", "3,1,3,c", "4,2,1,", "5,1,1,");
        assertThat(shell.ok("read", T, "--where", "p = 2", "--count").out()).isEqualTo("2\n");
        assertThat(dataFiles()).filteredOn(files::contains).hasSize(1);
        assertThat(shell.ok("delete", T, "--where", "p = 1", "--dry-run").out()).contains("would change 3 rows");
        assertThat(shell.ok("delete", T, "--where", "id = 99").out())
                .isEqualTo("db.t: delete where id = 99: deleted 0 rows\n");
        Outcome history = shell.ok("loads", T, "--json", "--last", "3");
        assertThat(history.field("key"))
                .containsExactly("update set p = '2' where n = 1", "after.csv", "delete where id = 99");
        assertThat(history.field("snapshot")).containsExactly("4", "5", "null");
    }

    @Test
    void theChangelogShowsAStatement() {
        shell.apply(COLUMNS + KEYED + "bucket: 1, changelog-producer: input}").exits(0);
        load("1,1,1,a", "2,1,2,b");

        change("update", "--set", "note=x", "--where", "id = 1");
        change("delete", "--where", "note = 'b'");

        assertThat(changelog()).containsExactly("-U 1 a", "+U 1 x", "-D 2 b");
    }

    @Test
    void everyTypeSurvivesARewriteAndCanBeSet() {
        shell.apply(
                        "table: db.t\ncolumns: [{name: id, type: INT}, {name: at, type: TIMESTAMP(9)}, {name: d, type: 'DECIMAL(30, 2)'},"
                                + " {name: tags, type: ARRAY<STRING>}, {name: r, type: 'ROW<x INT>'}, {name: v, type: VARIANT}, {name: s, type: STRING, default: d}]")
                .exits(0);
        String values =
                "\"at\":\"2026-01-31T08:05:00.123456789\",\"d\":\"1.50\",\"tags\":[\"a\",null],\"r\":{\"x\":1},\"v\":{\"k\":2}";
        shell.ok("load", T, shell.write("a.jsonl", "{\"id\":1," + values + ",\"s\":null}\n{\"id\":2}\n"));

        change(
                "update",
                "--set",
                "at=2026-01-31T08:05:00.123456789",
                "--set",
                "d=1.5",
                "--set",
                "tags=[\"a\",null]",
                "--set",
                "r={\"x\":1}",
                "--set",
                "v={\"k\":2}",
                "--set",
                "s=NULL",
                "--where",
                "r.x IS NULL");

        assertThat(shell.ok("read", T, "--json", "--columns", "at,d,tags,r,v,s").lines())
                .hasSize(2)
                .allSatisfy(line -> assertThat(line.replace(" ", "")).isEqualTo("{" + values + ",\"s\":null}"));
    }

    @Test
    void whatHasNoRightMeaningIsRefusedBeforeItIsQueued() {
        shell.run("delete", T, "--where", "TRUE").exits(2);
        shell.apply(COLUMNS + KEYED + "bucket: 1, merge-engine: aggregation, changelog-producer: lookup}")
                .exits(0);

        assertThat(refusal("delete", "--where", "id = 1")).contains("its changelog would not show that");
        assertThat(refusal("delete")).contains("--where");
        assertThat(refusal("delete", "--where", "nope = 1")).contains("no column nope");
        assertThat(refusal("update", "--set", "id=2", "--where", "TRUE")).contains("id decides a row's key");
        assertThat(refusal("update", "--set", "n=n+1", "--where", "TRUE")).contains("column n: \"n+1\" is not");
        assertThat(refusal("update", "--set", "n=NA", "--where", "TRUE")).contains("column n");
        assertThat(refusal("update", "--set", "note=p", "--where", "TRUE")).contains("p is a column");
        assertThat(refusal("update", "--set", "n=1", "--set", "N=2", "--where", "TRUE"))
                .contains("two values");
        assertThat(refusal("update", "--set", "note='a', p='1'", "--where", "TRUE"))
                .contains("its own --set");
        assertThat(shell.ok("loads", T, "--json").lines()).isEmpty();
    }

    private List<String> changelog() {
        ReadBuilder read = shell.paimon(T)
                .copy(Map.of("incremental-between", "1,3", "incremental-between-scan-mode", "changelog"))
                .newReadBuilder();
        List<String> changes = new ArrayList<>();
        try {
            read.newRead()
                    .createReader(read.newScan().plan())
                    .forEachRemaining(row ->
                            changes.add(row.getRowKind().shortString() + " " + row.getInt(0) + " " + row.getString(3)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return changes;
    }

    private List<String> dataFiles() {
        return shell.ok("read", T + "$files", "--columns", "file_path", "--json")
                .field("file_path");
    }

    private void load(String... rows) {
        shell.ok("load", T, shell.write("a.csv", "id,p,n,note\n" + String.join("\n", rows) + "\n"), "--force");
    }

    private int change(String... command) {
        return run(command).exits(0).json().get(0).get("rows").asInt();
    }

    private String refusal(String... command) {
        return run(command).exits(2).err();
    }

    private Outcome run(String... command) {
        return shell.run(
                Stream.concat(Stream.of(command), Stream.of(T, "--json")).toArray(String[]::new));
    }
}
