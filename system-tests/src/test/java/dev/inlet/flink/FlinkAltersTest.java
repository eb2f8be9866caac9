package dev.inlet.flink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlet.command.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tables that Flink makes, alters and renames. */
@UsesFlink
class FlinkAltersTest {
    private static final List<String> ALTERATIONS = List.of(
            "ADD extra STRING",
            "MODIFY amount BIGINT",
            "RENAME note TO remark",
            "MODIFY amount DECIMAL(22, 2) FIRST",
            "DROP extra",
            "SET ('bucket' = '3')",
            "MODIFY remark VARCHAR(20)",
            "RENAME remark TO label",
            "ADD late INT AFTER id",
            "MODIFY amount DECIMAL(24, 3)");

    private static Shell shell;
    private static Flink flink;

    @BeforeAll
    static void startFlink(@TempDir Path directory, FlinkJvm jvm) throws IOException {
        shell = new Shell(directory);
        flink = new Flink(jvm, Files.createDirectories(shell.home().resolve("warehouse")));
        flink.sql("CREATE DATABASE shop");
    }

    @Test
    void flinkAltersOneTableAgainAndAgainWhileFilesPourIntoThree() throws Exception {
        String columns = " (id BIGINT, amount INT, note STRING";
        flink.sql("CREATE TABLE shop.altered" + columns + ", PRIMARY KEY (id) NOT ENFORCED) WITH ('bucket' = '2')");
        flink.sql("CREATE TABLE shop.keyed" + columns + ", PRIMARY KEY (id) NOT ENFORCED) WITH ('bucket' = '2')");
        flink.sql("CREATE TABLE shop.plain" + columns + ")");
        AtomicBoolean altering = new AtomicBoolean(true);
        Semaphore roundsBegun = new Semaphore(0);
        CompletableFuture<Integer> pouring = CompletableFuture.supplyAsync(() -> pour(altering, roundsBegun))
                .whenComplete((rounds, error) -> roundsBegun.release(ALTERATIONS.size()));

        try {
            for (String alteration : ALTERATIONS) {
                roundsBegun.acquire();
                flink.sql("ALTER TABLE shop.altered " + alteration);
            }
        } finally {
            altering.set(false);
        }
        int rounds = pouring.join();

        // Each file has a row of its own, and replaces that of the key 0.
        List<String> expected = new ArrayList<>(List.of("0," + rounds + ".000,last " + rounds));
        IntStream.rangeClosed(1, rounds).forEach(n -> expected.add(n + "," + n + ".000,n" + n));
        assertThat(flink.sql("SELECT id, amount, label FROM shop.altered"))
                .map(row -> String.join(",", row))
                .containsExactlyInAnyOrderElementsOf(expected);
        assertThat(shell.paimon("shop.altered").rowType().getFieldNames())
                .containsExactly("amount", "id", "late", "label");
        assertThat(shell.rows("shop.keyed")).hasSize(rounds + 1);
        assertThat(shell.rows("shop.plain")).hasSize(2 * rounds);
        shell.ok("verify", "shop.altered");
    }

    /** No table pauses: each run loads the file that each has just been given. Returns how many runs there were. */
    private static int pour(AtomicBoolean altering, Semaphore roundsBegun) {
        int round = 0;
        boolean more = true;
        while (more) {
            more = altering.get();
            int n = ++round;
            List<String> tables = List.of("altered", "keyed", "plain");
            tables.forEach(table -> shell.stage(
                    "shop/" + table + "/" + n + ".csv",
                    "id,amount,note\n%d,%1$d,n%1$d\n0,%1$d,last %1$d\n".formatted(n)));
            roundsBegun.release();
            assertThat(shell.ok("run", "--json").field("state")).containsExactly("loaded", "loaded", "loaded");
        }
        return round;
    }

    @Test
    void aTableWithFlinksOwnFeaturesLoadsAsItIsAlsoAfterARename() throws IOException {
        flink.sql("""
                CREATE TABLE shop.made (
                  id BIGINT COMMENT 'Key', code CHAR(2), seen TIMESTAMP(3), region STRING,
                  twice AS id * 2, WATERMARK FOR seen AS seen - INTERVAL '5' SECOND,
                  PRIMARY KEY (id, region) NOT ENFORCED
                ) PARTITIONED BY (region)
                WITH ('bucket' = '1', 'file.format' = 'orc', 'changelog-producer' = 'input', 'sink.parallelism' = '1')""");
        flink.sql("INSERT INTO shop.made VALUES (1, 'aa', TIMESTAMP '2026-01-31 08:00:00', 'eu')");
        String header = "id,code,seen,region\n";
        shell.ok("load", "shop.made", shell.write("a.csv", header + "1,bb,2026-01-31 09:00:00,eu\n2,bb,,us\n"));

        flink.sql("ALTER TABLE shop.made RENAME TO shop.moved");
        shell.ok("load", "shop.moved", shell.write("b.csv", header + "2,cc,,us\n"));

        assertThat(flink.sql("SELECT twice, code FROM shop.moved"))
                .containsExactlyInAnyOrder(List.of("2", "bb"), List.of("4", "cc"));
    }

    @Test
    void theSettingsThatConnectPrintsWork() throws IOException {
        shell.ok("load", "shop.order", shell.write("c.csv", "id,note\n1,a\n"));

        List<List<String>> rows = List.of();
        for (String statement : shell.ok("table", "connect", "shop.order", "--engine", "flink")
                .out()
                .stripTrailing()
                .split(";\n", -1)) {
            // SET is a command of Flink's SQL client, and this Flink is in batch mode already.
            rows = statement.startsWith("SET ") ? rows : flink.sql(statement);
        }

        assertThat(rows).containsExactly(List.of("1", "a"));
    }
}
