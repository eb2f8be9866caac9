package dev.inlet.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class RunTest {
    private static final String NUMBERS = "table: a.b\ncolumns: [{name: k, type: INT}, {name: v, type: INT}]\n";

    private Shell shell;

    @BeforeEach
    void openShell(@TempDir Path directory) {
        shell = new Shell(directory.resolve("first"));
    }

    @Test
    void loadsEachStagedFileIntoItsTableOnce() {
        shell.stage("a/b/day=2026-01-31/x.csv", "k,v\n1,1\n");
        shell.stage("a/c/y.jsonl", "{\"k\": 2}\n");
        shell.stage("a/c/_SUCCESS", "");
        shell.stage("astray.csv", "k\n1\n");
        assertThat(shell.ok("status", "a.c", "--json").field("next").get(0)).contains("inlet run", "y.jsonl");

        Outcome first = shell.ok("run", "--json");

        assertThat(first.field("key")).containsExactlyInAnyOrder("day=2026-01-31/x.csv", "y.jsonl");
        assertThat(first.err()).contains("astray.csv is in no table's folder");
        assertThat(shell.ok("run", "--json").out()).isEmpty();
        assertThat(shell.rows("a.b")).containsExactly("1,1,2026-01-31");
        assertThat(shell.rows("a.c")).containsExactly("2");
    }

    @Test
    void aFailureCountsForTheRunThatMetItAndRetryLoadsTheFileOnceTheTableFits() {
        shell.apply(NUMBERS).exits(0);
        shell.stage("a/b/big.csv", "k,v\n1,9999999999\n");
        shell.run("run").exits(1);
        shell.ok("run");
        assertThat(shell.ok("status", "--json").out()).contains("\"state\":\"ok\",\"queued\":0,\"failed\":1");
        assertThat(shell.run("retry", "a.b", "--wait", "--json").exits(1).field("state"))
                .containsExactly("failed");

        shell.apply(NUMBERS.replace("v, type: INT", "v, type: BIGINT")).exits(0);

        assertThat(shell.ok("retry", "a.b", "big.csv", "--json").field("state")).containsExactly("queued");
        assertThat(shell.ok("run", "--json").field("state")).containsExactly("loaded");
        assertThat(shell.rows("a.b")).containsExactly("1,9999999999");
        assertThat(shell.run("retry", "a.b", "big.csv").exits(2).err()).contains("nothing to retry");
    }

    @Test
    void aStoppedTableHoldsLaterLoadsUntilItsBadFileIsSkippedAndOtherTablesGoOn() {
        shell.apply(NUMBERS + "options: {inlet.on-error: stop}").exits(0);
        shell.run("load", "a.b", shell.write("bad.csv", "k,v\n1,x\n")).exits(1);
        shell.stage("a/other/x.csv", "k,v\n5,5\n");

        Outcome held = shell.run("load", "a.b", shell.write("good.csv", "k,v\n2,2\n"), "--json")
                .exits(1);
        assertThat(held.field("state")).containsExactly("queued");
        assertThat(held.err()).contains("blocked", "inlet skip a.b");
        assertThat(shell.run("status", "a.b", "--json").exits(1).field("state")).containsExactly("blocked");
        shell.run("run").exits(1);
        assertThat(shell.rows("a.other")).containsExactly("5,5");

        assertThat(shell.ok("skip", "a.b", "bad.csv", "--json").field("state")).containsExactly("skipped");
        shell.ok("run");
        assertThat(shell.rows("a.b")).containsExactly("2,2");
        shell.ok("status");
    }

    @Test
    void filtersTheHistory() {
        shell.apply(NUMBERS).exits(0);
        shell.run("load", "a.b", shell.write("1", "k\n1\n"), shell.write("2", "k\nx\n"), shell.write("3", "k\n3\n"))
                .exits(1);
        String second = shell.ok("loads", "a.b", "--json").field("uploaded_at").get(1);

        assertThat(shell.ok("loads", "a.b", "--json", "--state", "failed").field("key"))
                .containsExactly("2");
        assertThat(shell.ok("loads", "a.b", "--json", "--limit", "2").field("key"))
                .containsExactly("1", "2");
        assertThat(shell.ok("loads", "a.b", "--json", "--last", "2").field("key"))
                .containsExactly("2", "3");
        assertThat(shell.ok("loads", "a.b", "--json", "--last=1", "--state=loaded")
                        .field("key"))
                .containsExactly("3");
        assertThat(shell.ok("loads", "a.b", "--json", "--since", second).field("key"))
                .containsExactly("2", "3");
        assertThat(shell.ok("loads", "a.b", "--json", "--since", "1h").lines()).hasSize(3);
        assertThat(shell.ok("loads", "a.b", "--json", "--since", "9999-01-01").out())
                .isEmpty();
        assertThat(shell.ok("loads", "a.b").out()).contains("line 2, column k");
        assertThat(shell.run("loads", "a.c").exits(2).err()).contains("Did you mean a.b?");
    }

    @Test
    void aDroppedTablesStagedFilesAreNotLoadedAgain() {
        shell.stage("a/b/x.csv", "k,v\n1,1\n");
        shell.ok("run");
        shell.ok("table", "drop", "a.b");

        assertThat(shell.ok("run", "--json").out()).isEmpty();
        shell.run("read", "a.b").exits(2);
    }

    @Test
    void recoveryFindsWhatWaitsAndDoesItUnlessDry() {
        shell.stage("a/b/x.csv", "k,v\n1,1\n");

        assertThat(shell.ok("recover-commit", "--dry-run", "--json").field("kind"))
                .containsExactly("unannounced-files");
        shell.run("read", "a.b").exits(2);

        shell.ok("recover-commit", "a.b");
        assertThat(shell.rows("a.b")).containsExactly("1,1");
        assertThat(shell.ok("recover-commit").lines()).containsExactly("Nothing to recover.");
        assertThat(shell.run("recover-commit", "a.b", "--void").exits(2).err()).contains("no open intent");
    }

    @Test
    void aRollbackFromOutsideBlocksTheTableUntilTheOfferedCommandIsRun() {
        shell.ok("load", "a.b", shell.write("1.csv", "k,v\n1,1\n"));
        shell.stage("a/b/2.csv", "k,v\n2,2\n");
        shell.ok("run");
        shell.paimon("a.b").rollbackTo(1);

        assertThat(shell.run("status", "--json").exits(1).field("next").get(0))
                .contains("inlet recover-commit a.b --resolve reload");
        shell.run("verify", "a.b").exits(1);
        shell.run("run").exits(1);

        shell.ok("recover-commit", "a.b", "--resolve", "reload");
        assertThat(shell.rows("a.b")).containsExactly("1,1", "2,2");
        assertThat(shell.ok("verify", "a.b", "--json").field("ok")).containsExactly("true");
    }

    @ParameterizedTest
    @ValueSource(strings = {"cp -R", "cp -a", "mv"})
    void aCopiedOrMovedHomeGoesOnWhereItWasAndLoadsNothingTwice(String command) throws Exception {
        shell.stage("a/b/staged.csv", "k,v\n1,1\n");
        shell.ok("run");
        shell.ok("load", "a.b", shell.write("waiting.csv", "k,v\n2,2\n"), "--no-wait");
        Shell there = new Shell(shell.directory().resolveSibling("sécond 100%"));
        Process copy = new ProcessBuilder(
                        "sh",
                        "-c",
                        command + " \"$0\" \"$1\"",
                        shell.directory().toString(),
                        there.directory().toString())
                .start();
        assertThat(copy.waitFor()).isZero();

        there.stage("a/b/new.csv", "k,v\n3,3\n");
        there.ok("run");

        assertThat(there.rows("a.b")).containsExactly("1,1", "2,2", "3,3");
        there.ok("verify", "a.b");
        if (command.equals("mv")) {
            assertThat(shell.directory()).doesNotExist();
        } else {
            assertThat(shell.rows("a.b")).containsExactly("1,1");
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aFileThatIsStillOpenForWritingWaitsForALaterRun() throws Exception {
        shell.stage("a/b/done.csv", "k,v\n1,1\n");
        try (Writer growing = Files.newBufferedWriter(shell.home().resolve("staging/a/b/growing.csv"))) {
            growing.write("k,v\n2,2");
            growing.flush();
            assertThat(shell.ok("run").err()).contains("growing.csv is still open for writing");
            growing.write("2\n");
        }
        shell.ok("run");

        assertThat(shell.rows("a.b")).containsExactly("1,1", "2,22");
    }

    @Test
    void aWatchLoadsFilesAsTheyComeAndOutlivesABadOne() throws Exception {
        shell.apply(NUMBERS).exits(0);
        FutureTask<Outcome> watch = new FutureTask<>(() -> shell.run("run", "--watch", "--json"));
        Thread watcher = new Thread(watch);
        watcher.start();
        try {
            shell.stage("a/b/bad.csv", "k,v\nx,x\n");
            awaitLoads("failed");
            shell.stage("a/b/good.csv", "k,v\n1,1\n");
            awaitLoads("loaded");
        } finally {
            watcher.interrupt();
        }

        assertThat(watch.get(30, TimeUnit.SECONDS).exits(0).field("state")).containsExactly("failed", "loaded");
        assertThat(shell.rows("a.b")).containsExactly("1,1");
    }

    @Test
    @Timeout(120)
    void watchingCompactsAndGoesOnLoading() throws Exception {
        for (int file = 0; file < 6; file++) {
            shell.ok("load", "a.b", shell.write(file + ".csv", "k,v\n" + file + ",1\n"));
        }
        FutureTask<Outcome> watch =
                new FutureTask<>(() -> shell.run("run", "--watch", "--chores-after", "0", "--json"));
        Thread watcher = new Thread(watch);
        watcher.start();
        try {
            while (shell.snapshots("a.b") == 6) {
                Thread.sleep(100);
            }
            assertThat(shell.rows("a.b$files")).hasSize(1);
            shell.stage("a/b/bad.csv", "k,v\nx,x\n");
            awaitLoads("failed");
        } finally {
            watcher.interrupt();
        }

        assertThat(watch.get(30, TimeUnit.SECONDS).exits(0).field("key")).containsExactly("bad.csv");
        assertThat(shell.rows("a.b")).hasSize(6);
    }

    private void awaitLoads(String state) throws InterruptedException {
        while (shell.ok("loads", "a.b", "--state", state, "--json").out().isEmpty()) {
            Thread.sleep(100);
        }
    }
}
