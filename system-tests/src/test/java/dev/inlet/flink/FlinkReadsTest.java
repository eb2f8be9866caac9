package dev.inlet.flink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlet.command.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@UsesFlink
class FlinkReadsTest {
    private static Shell shell;
    private static Flink flink;

    @BeforeAll
    static void startFlink(@TempDir Path directory, FlinkJvm jvm) throws IOException {
        shell = new Shell(directory);
        flink = new Flink(jvm, Files.createDirectories(shell.home().resolve("warehouse")));
    }

    @Test
    void readsEveryKindOfValueFromAPartitionedAppendTable() throws IOException {
        shell.apply("""
                        table: shop.events
                        columns:
                          - {name: id, type: BIGINT}
                          - {name: region, type: STRING}
                          - {name: ok, type: BOOLEAN}
                          - {name: small, type: TINYINT}
                          - {name: weight, type: DOUBLE}
                          - {name: price, type: "DECIMAL(12, 2)"}
                          - {name: exact, type: "DECIMAL(30, 19)"}
                          - {name: born, type: DATE}
                          - {name: seen, type: TIMESTAMP(6)}
                          - {name: fine, type: TIMESTAMP(9)}
                          - {name: zoned, type: TIMESTAMP_LTZ(3)}
                          - {name: bits, type: BYTES}
                          - {name: tags, type: ARRAY<STRING>}
                          - {name: counts, type: "MAP<STRING, INT>"}
                          - {name: who, type: "ROW<name STRING, age INT>"}
                        partition-by: [region]
                        """).exits(0);
        shell.ok("load", "shop.events", shell.write("events.jsonl", """
                {"id": 9007199254740993, "region": "a/b=é", "ok": true, "small": -128, "weight": 0.1, "price": -12.5, \
                "exact": 0.1234567890123456789, "born": "1969-12-31", "seen": "1969-12-31T23:59:59.999999", \
                "fine": "2026-01-31T08:05:00.123456789", "zoned": "2026-01-31T08:05:00.5+01:00", "bits": "AP8=", \
                "tags": ["😀", null, ""], "counts": {"k": 1}, "who": {"name": "Zoë"}}
                {"id": 2}
                """));

        String[] onlyAnId = new String[15];
        onlyAnId[0] = "2";
        assertThat(flink.sql("SELECT * FROM shop.events"))
                .containsExactlyInAnyOrder(
                        List.of(
                                "9007199254740993",
                                "a/b=é",
                                "true",
                                "-128",
                                "0.1",
                                "-12.50",
                                "0.1234567890123456789",
                                "1969-12-31",
                                "1969-12-31T23:59:59.999999",
                                "2026-01-31T08:05:00.123456789",
                                "2026-01-31T07:05:00.500Z",
                                "AP8=",
                                "[😀, null, ]",
                                "{k=1}",
                                "+I[Zoë, null]"),
                        Arrays.asList(onlyAnId));
        assertThat(flink.sql("SELECT id FROM shop.events WHERE region = 'a/b=é' AND price < 0"))
                .containsExactly(List.of("9007199254740993"));
    }

    @Test
    void readsTheLastUpdateOfEachKeyAndFindsAKeyInItsBucket() throws IOException {
        shell.apply("""
                        table: shop.stock
                        columns: [{name: shelf, type: INT}, {name: sku, type: STRING}, {name: units, type: BIGINT}]
                        primary-key: [shelf, sku]
                        partition-by: [shelf]
                        options: {bucket: 3}
                        """).exits(0);
        Random random = new Random(7);
        Map<String, String> latest = new TreeMap<>();
        for (int round = 0; round < 3; round++) {
            shell.ok("load", "shop.stock", updates("a.csv", random, latest), updates("b.csv", random, latest));
        }

        assertThat(flink.sql("SELECT * FROM shop.stock").stream().map(row -> String.join(",", row)))
                .containsExactlyInAnyOrderElementsOf(latest.values())
                .containsExactlyInAnyOrderElementsOf(shell.rows("shop.stock"));
        assertThat(flink.sql("SELECT * FROM shop.stock WHERE shelf = 1 AND sku = 'sku-7'"))
                .containsExactly(List.of(latest.get("1,sku-7").split(",")));
    }

    private static String updates(String file, Random random, Map<String, String> latest) {
        StringBuilder csv = new StringBuilder("shelf,sku,units\n");
        for (int i = 0; i < 500; i++) {
            String key = random.nextInt(2) + ",sku-" + random.nextInt(300);
            latest.put(key, key + "," + random.nextLong());
            csv.append(latest.get(key)).append('\n');
        }
        return shell.write(file, csv.toString());
    }

    @Test
    void inletLoadsIntoATableThatFlinkMadeAndBothReadAllOfIt() throws IOException {
        flink.sql("CREATE DATABASE theirs");
        flink.sql("CREATE TABLE theirs.t (k INT PRIMARY KEY NOT ENFORCED, v STRING) WITH ('bucket' = '2')");
        flink.sql("INSERT INTO theirs.t VALUES (1, 'flink'), (2, 'flink')");

        shell.ok("load", "theirs.t", shell.write("t.csv", "k,v\n2,inlet\n3,inlet\n"));

        assertThat(shell.rows("theirs.t")).containsExactly("1,flink", "2,inlet", "3,inlet");
        assertThat(flink.sql("SELECT * FROM theirs.t").stream().map(row -> String.join(",", row)))
                .containsExactlyInAnyOrder("1,flink", "2,inlet", "3,inlet");
        assertThat(shell.apply(shell.ok("table", "show", "theirs.t").out()).out())
                .contains("no changes");
    }
}
