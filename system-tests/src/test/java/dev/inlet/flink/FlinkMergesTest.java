package dev.inlet.flink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlet.command.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@UsesFlink
class FlinkMergesTest {
    private static final String FIRST = "op,id,p,n\nI,1,0,1\nI,2,0,2\n";
    private static final String CHANGES = "op,id,p,n\nU,1,0,5\nD,2,0,\nI,3,1,3\n";

    /** The primary key, the options, the second file's rows, and the rows of the table after it. */
    private static final String KINDS = """
                  | file.format: orc                                              | I,1,0,5         | 1,0,1 2,0,2 1,0,5
                  | bucket: 2, bucket-key: id, file.format: avro                  | I,1,0,5         | 1,0,1 2,0,2 1,0,5
            id, p | bucket: 2                                                     | U,1,0,5 D,2,0,  | 1,0,5
            id, p | bucket: 2, sequence.field: n, file.format: orc                | U,1,0,5 U,2,0,1 | 1,0,5 2,0,2
            id, p | bucket: 2, deletion-vectors.enabled: true                     | U,1,0,5 D,2,0,  | 1,0,5
            id, p | bucket: 2, merge-engine: first-row, file.format: avro         | I,1,0,5 I,3,0,3 | 1,0,1 2,0,2 3,0,3
            id, p | bucket: 2, merge-engine: partial-update, partial-update.remove-record-on-delete: true \
                                                                                  | U,1,0, D,2,0,2 I,2,0, | 1,0,1 2,0,null
            id, p | merge-engine: aggregation, fields.n.aggregate-function: sum   | I,1,0,5         | 1,0,6 2,0,2
            id    | bucket: -1                                                    | U,1,1,5         | 1,1,5 2,0,2
            id, p | bucket: -2                                                    | U,1,0,5 D,2,0,  | 1,0,5
            """;

    private Shell shell;
    private Flink flink;

    @BeforeEach
    void openWarehouse(@TempDir Path directory, FlinkJvm jvm) throws IOException {
        shell = new Shell(directory);
        flink = new Flink(jvm, Files.createDirectories(shell.home().resolve("warehouse")));
    }

    private void create(String table, String key, String options) {
        shell.apply("table: " + table
                        + "\ncolumns: [{name: id, type: INT}, {name: p, type: INT}, {name: n, type: INT}]\n"
                        + "partition-by: [p]\nprimary-key: [" + key + "]\noptions: {inlet.op-column: op, " + options
                        + "}")
                .exits(0);
        shell.ok("load", table, shell.write("first.csv", FIRST));
    }

    /** One query reads them all, since each starts a cluster. */
    @Test
    void readsEveryBucketModeMergeEngineAndFileFormat() throws IOException {
        List<String> selects = new ArrayList<>();
        List<String> expected = new ArrayList<>();
        for (String kind : KINDS.lines().toList()) {
            String[] parts = kind.strip().split(" *\\| *", -1);
            String table = "shop.t" + selects.size();
            create(table, parts[0], parts[1]);
            shell.ok("load", table, shell.write("second.csv", "op,id,p,n\n" + parts[2].replace(' ', '\n')));
            selects.add("SELECT '" + table + "', * FROM " + table);
            List.of(parts[3].split(" ")).forEach(row -> expected.add(table + "," + row));
        }

        assertThat(flink.sql(String.join(" UNION ALL ", selects)))
                .map(row -> String.join(",", row))
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            input  | +U,1,0,5 -D,2,0,null +I,3,1,3
            lookup | -U,1,0,1 +U,1,0,5 -D,2,0,2 +I,3,1,3
            """)
    void followsAChangelogAsAStream(String producer, String changes) throws IOException {
        create("shop.t", "id, p", "bucket: 1, continuous.discovery-interval: 100 ms, changelog-producer: " + producer);
        String[] expected = changes.split(" ", -1);

        try (Flink.Following stream = flink.follow("SELECT * FROM shop.t")) {
            assertThat(stream.take(2)).containsExactlyInAnyOrder("+I,1,0,1", "+I,2,0,2");
            shell.ok("load", "shop.t", shell.write("changes.csv", CHANGES));

            assertThat(stream.take(expected.length)).containsExactlyInAnyOrder(expected);
        }
    }
}
