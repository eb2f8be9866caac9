package dev.inlet.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Job files, {@code --mode} and {@code inlet.mode}. */
class JobTest {
    private static final String T = "db.t";
    private static final String COLUMNS =
            "table: db.t\ncolumns: [{name: id, type: INT}, {name: day, type: DATE}, {name: site, type: STRING}]\n";

    @TempDir
    Path folder;

    private Shell shell;

    @BeforeEach
    void openShell() {
        shell = new Shell(folder);
    }

    @Test
    void aJobLoadsItsFilesInOneSnapshotAndIsADuplicateOnlyWhileTheyAreTheSame() {
        shell.stage("db/t/jan/_d/site=x/a.csv", "id\n1\n");
        shell.stage("db/t/_all/b.jsonl", "{\"id\": 2, \"note\": \"new\"}\n");
        String job = "{\"files\": [\"_d/site=x/a.csv\", \"../_all/b.jsonl\"], \"mode\": \"overwrite\"}";

        assertThat(runJob("jan/j", job).field("rows")).containsExactly("2");
        assertThat(shell.rows(T)).containsExactly("1,x,", "2,,new");
        assertThat(runJob("jan/j", job + " ").field("state")).containsExactly("duplicate");
        shell.stage("db/t/_all/b.jsonl", "{\"id\": 3}\n");
        assertThat(runJob("jan/j", job).field("snapshot")).containsExactly("2");
        assertThat(shell.rows(T)).containsExactly("1,x,", "3,,");
        shell.ok("verify", T);
    }

    @Test
    void aBadJobFailsWithItsReasonAndChangesNothing() {
        shell.apply(COLUMNS + "partition-by: [day]\noptions: {inlet.job-modes: 'append, overwrite'}")
                .exits(0);
        shell.stage("db/t/_d/a.csv", "id,day\n1,2026-01-01\n2,2026-01-02\n");
        shell.stage("db/other/_d/a.csv", "id\n1\n");
        Map<String, String> reasons = new LinkedHashMap<>();
        reasons.put("{'files': [", "not valid JSON");
        reasons.put("", "no list of files");
        reasons.put("{'files': [], 'mod': 'overwrite'}", "no field mod.");
        reasons.put("{'files': [], 'mode': 'replace'}", "Choose one of append, overwrite");
        reasons.put("{'files': ['../other/_d/a.csv']}", "inside the table's folder");
        reasons.put("{'files': ['/_d/a.csv']}", "inside the table's folder");
        reasons.put("{'files': ['_d/a.csv', '_d/./a.csv']}", "twice");
        reasons.put("{'files': ['a.csv']}", "loads by itself");
        reasons.put("{'files': ['_d/none.csv']}", "_d/none.csv: The job names this file");
        reasons.put("{'files': [], 'partition': {'day': null}}", "its mode is append");
        reasons.put("{'files': [], 'mode': 'overwrite-partitions'}", "allows only append, overwrite");
        reasons.put("{'files': [], 'mode': 'overwrite', 'partition': {'site': 'x'}}", "not partitioned by site");
        reasons.put("{'files': [], 'mode': 'overwrite', 'partition': {'day': 'soon'}}", "\"soon\" is not");
        reasons.put(
                "{'files': ['_d/a.csv'], 'mode': 'overwrite', 'partition': {'day': '2026-01-01'}}",
                "_d/a.csv: The row lies outside");
        List<String> jobs = List.copyOf(reasons.keySet());
        jobs.forEach(job -> shell.stage("db/t/" + jobs.indexOf(job) + ".load.json", job.replace('\'', '"')));

        List<JsonNode> loads = shell.run("run", "--json").exits(1).json();

        assertThat(loads).hasSameSizeAs(jobs).allSatisfy(load -> assertThat(
                        load.at("/error/message").asText())
                .contains(reasons.get(
                        jobs.get(Integer.parseInt(load.get("key").asText().replace(".load.json", ""))))));
        assertThat(shell.snapshots(T)).isZero();
    }

    @Test
    void errorsAndRejectsNameTheFileAndRetryReadsTheFilesAsTheyAreNow() {
        shell.apply(COLUMNS + "options: {inlet.purge: true}").exits(0);
        shell.stage("db/t/_d/a.csv", "id\n1\n");
        shell.stage("db/t/j.load.json", "{\"files\": [\"_d/a.csv\", \"_d/b.csv\"]}");
        shell.run("run").exits(1);
        shell.stage("db/t/_d/b.csv", "id\n2\nthree\n");

        shell.ok("retry", T);
        assertThat(shell.run("run").exits(1).err()).contains("j.load.json, _d/b.csv, line 3, column id");

        shell.apply(COLUMNS + "options: {inlet.on-error: skip-rows}").exits(0);
        shell.ok("retry", T);
        shell.ok("run");
        assertThat(shell.rows(T)).containsExactly("1,,", "2,,");
        Outcome rejects = shell.ok("rejects", T, "j.load.json", "--json");
        assertThat(rejects.field("file")).containsExactly("_d/b.csv");
        assertThat(rejects.field("line")).containsExactly("3");

        shell.stage("db/t/_e/c.csv", "id\n4\n");
        runJob("k", "{\"files\": [\"_e/c.csv\"]}");
        assertThat(shell.home().resolve("staging/db/t/_e/c.csv")).doesNotExist();
        assertThat(shell.home().resolve("staging/db/t/k.load.json")).doesNotExist();
        assertThat(shell.home().resolve("staging/db/t/_d/a.csv"))
                .as("its job had rejects")
                .exists();
    }

    @Test
    void anOverwriteReplacesWhatItSelects() {
        shell.apply(COLUMNS + "partition-by: [day, site]").exits(0);
        load(
                "id,day,site\n1,2026-01-01,x\n2,2026-01-01,\n3,2026-01-01,null\n4,2026-01-01,\"\"\n5,2026-01-02,x\n6,,x\n");

        load("id\n7\n", "--mode", "overwrite", "--partition", "day=2026-01-01", "--partition", "site=null");
        assertThat(ids()).containsExactly("1", "3", "4", "5", "6", "7");
        load("id\n8\n", "--mode", "overwrite", "--partition", "site='null'", "--partition", "day=2026-01-01");
        load("id\n9\n", "--mode", "overwrite", "--partition", "site=''", "--partition", "day=2026-01-01");
        assertThat(shell.rows(T))
                .contains("7,2026-01-01,", "8,2026-01-01,null", "9,2026-01-01,\"\"")
                .hasSize(6);
        load("id,day\n2,2026-01-03\n", "--mode", "overwrite", "--partition", "site=x");
        assertThat(ids()).containsExactly("2", "7", "8", "9");
        load("id,day,site\n3,2026-01-01,\n4,2026-01-04,y\n", "--mode", "overwrite-partitions");
        assertThat(ids()).containsExactly("2", "3", "4", "8", "9");
        assertThat(load("id\n", "--mode", "overwrite-partitions").field("snapshot"))
                .containsExactly("null");
        assertThat(load("id\n", "--mode", "overwrite", "--partition", "day=2026-01-01")
                        .field("snapshot"))
                .containsExactly("7");
        assertThat(ids()).containsExactly("2", "4");
        load("id\n", "--mode", "overwrite", "--partition", "day=1999-01-01");
        assertThat(ids()).containsExactly("2", "4");
        load("id\n", "--mode", "overwrite");
        assertThat(ids()).isEmpty();
        shell.ok("verify", T);
        assertThat(shell.home().resolve("uploads")).satisfies(uploads -> {
            try (Stream<Path> files = Files.exists(uploads) ? Files.walk(uploads) : Stream.empty()) {
                assertThat(files.filter(Files::isRegularFile)).isEmpty();
            }
        });
    }

    @Test
    void neitherAnEmptyFileNorRejectedRowsEmptyATableByAccident() {
        shell.apply(COLUMNS + "options: {inlet.mode: overwrite, inlet.on-error: skip-rows}")
                .exits(0);
        load("id\n1\n");
        shell.stage("db/t/daily.csv", "id\n2\n");
        shell.ok("run");
        shell.stage("db/t/daily.csv", "id\n33\n");
        shell.stage("db/t/empty.csv", "id\n");
        shell.ok("run");
        shell.run("load", T, shell.write("bad.csv", "id\nfour\n"), "--mode", "overwrite")
                .exits(1);
        load("id\n5\n", "--mode", "append");

        assertThat(ids()).containsExactly("33", "5");
    }

    @Test
    void theModeDeleteNeedsOnlyTheKeyAndTheSequenceField() {
        shell.apply(
                        "table: db.t\ncolumns: [{name: id, type: INT}, {name: v, type: INT}, {name: note, type: STRING NOT NULL}]\n"
                                + "primary-key: [id]\noptions: {bucket: 2, sequence.field: v}")
                .exits(0);
        load("id,v,note\n1,5,a\n2,5,b\n3,5,c\n");

        assertThat(shell.run("load", T, shell.write("keys.csv", "id\n1\n"), "--mode", "delete")
                        .exits(1)
                        .err())
                .contains("column v");
        load("id,v,other\n1,5,x\n2,4,x\n9,9,x\n", "--mode", "delete");

        assertThat(shell.rows(T)).containsExactly("2,5,b", "3,5,c");
    }

    @Test
    void theModeDeleteIsRefusedWhereItWouldNotDelete() {
        shell.write("keys.csv", "id\n1\n");
        assertThat(shell.run("load", T, "keys.csv", "--mode", "delete").exits(1).err())
                .contains("does not exist");
        shell.apply(COLUMNS).exits(0);
        assertThat(shell.run("load", T, "keys.csv", "--mode", "delete").exits(1).err())
                .contains("no primary key");
        shell.ok("table", "drop", T);
        shell.apply(COLUMNS + "primary-key: [id]\noptions: {bucket: 1, merge-engine: aggregation}")
                .exits(0);
        assertThat(shell.run("load", T, "keys.csv", "--mode", "delete").exits(1).err())
                .contains("merge-engine");
        shell.run("load", T, "keys.csv", "--mode", "remove").exits(2);
        shell.run("load", T, "keys.csv", "--partition", "day=2026-01-01").exits(2);
        shell.apply(COLUMNS + "options: {inlet.job-modes: 'append,remove'}").exits(2);
    }

    @Test
    void theCommandRunsAndForecastsAJobFile() {
        shell.apply(COLUMNS + "partition-by: [day]").exits(0);
        shell.write("in/_d/a.csv", "id\n1\n");
        shell.write("in/_d/b.csv", "id,day\n2,2026-01-02\n");
        shell.write(
                "in/j.load.json",
                "{\"files\": [\"_d/a.csv\", \"_d/b.csv\"], \"mode\": \"overwrite\", \"partition\": {\"day\": \"2026-01-01\"}}");

        assertThat(shell.run("load", T, "in/j.load.json", "--dry-run").exits(1).out())
                .contains("_d/b.csv, line 2, column day");
        shell.write("in/_d/b.csv", "id\n2\n");
        assertThat(shell.ok("load", T, "in", "--dry-run").out()).contains("j.load.json: would load 2 rows");
        assertThat(shell.snapshots(T)).isZero();

        shell.ok("load", T, "in");
        assertThat(shell.rows(T)).containsExactly("1,2026-01-01,", "2,2026-01-01,");
        assertThat(shell.ok("load", T, "in/j.load.json", "--dry-run").out()).contains("duplicate");
        assertThat(shell.ok("load", T, "in/j.load.json").out()).contains("duplicate");
    }

    private Outcome runJob(String name, String job) {
        shell.stage("db/t/" + name + ".load.json", job);
        return shell.ok("run", "--json");
    }

    private Outcome load(String csv, String... flags) {
        return shell.ok(Stream.concat(Stream.of("load", T, shell.write("a.csv", csv), "--json"), Stream.of(flags))
                .toArray(String[]::new));
    }

    private List<String> ids() {
        return shell.rows(T).stream()
                .map(row -> row.substring(0, row.indexOf(',')))
                .toList();
    }
}
