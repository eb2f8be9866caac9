package dev.inlet.maintenance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlet.command.Outcome;
import dev.inlet.command.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommandsTest {
    private static final String TABLE = "shop.orders";

    private Shell shell;

    @BeforeEach
    void open(@TempDir Path directory) {
        shell = new Shell(directory);
    }

    @Test
    void compactReportsItsFilesAndWaitsForTheResult() {
        loadThree();

        assertThat(shell.ok("compact").lines()).containsExactly("shop.orders: nothing to do");
        assertThat(shell.ok("compact", "--full", "--dry-run").out()).startsWith("shop.orders: would compact 3 files (");
        Outcome done = shell.ok("compact", TABLE, "--full", "--json");

        assertThat(done.field("state")).containsExactly("done");
        assertThat(done.field("files")).containsExactly("3");
        assertThat(shell.ok("read", TABLE + "$files", "--count").lines()).containsExactly("1");
        assertThat(shell.rows(TABLE)).containsExactly("1,a", "2,a", "3,a");
    }

    @Test
    void aCompactionThatFailsSaysWhereAndExitsWithOne() throws IOException {
        loadThree();
        try (Stream<Path> files = Files.list(shell.home().resolve("warehouse/shop.db/orders/bucket-0"))) {
            Files.delete(files.findFirst().orElseThrow());
        }

        assertThat(shell.run("compact", "--full").exits(1).err()).contains("bucket-0", "No row is lost");
    }

    @ParameterizedTest
    @ValueSource(strings = {"deletion-vectors.enabled: true", "merge-engine: first-row"})
    void loadAndRunReturnOnlyWhenTheRowsCanBeRead(String option) {
        shell.apply("table: shop.orders\ncolumns: [{name: id, type: BIGINT NOT NULL}, {name: note, type: STRING}]\n"
                        + "primary-key: [id]\noptions: {bucket: 2, " + option + "}")
                .exits(0);

        shell.ok("load", TABLE, shell.write("a.csv", "id,note\n1,a\n"));
        assertThat(shell.rows(TABLE)).containsExactly("1,a");
        shell.write("inlet-data/staging/shop/orders/b.csv", "id,note\n2,b\n");
        shell.ok("run");

        assertThat(shell.rows(TABLE)).containsExactly("1,a", "2,b");
    }

    @Test
    void cleanOrphansDeletesAnOldOrphanAndRefusesAnUnsafeAge() throws IOException {
        loadThree();
        Path orphan = shell.directory()
                .resolve(shell.write(
                        "inlet-data/warehouse/shop.db/orders/bucket-0/data-" + UUID.randomUUID() + "-0.parquet",
                        "junk"));
        Files.setLastModifiedTime(orphan, FileTime.from(Instant.now().minus(Duration.ofHours(3))));

        assertThat(shell.run("clean-orphans", "--older-than", "59m").exits(2).err())
                .contains("1h or more");
        assertThat(shell.run("clean-orphans", "--older-than", "soon").exits(2).err())
                .contains("not an age");
        assertThat(shell.ok("clean-orphans").lines()).containsExactly("shop.orders: nothing to do");
        assertThat(shell.ok("clean-orphans", TABLE, "--older-than", "2h").lines())
                .containsExactly("shop.orders: deleted 1 file (4 bytes)");

        assertThat(orphan).doesNotExist();
        assertThat(shell.ok("expire", "--json").field("snapshots")).containsExactly("0");
        shell.run("expire", "shop.missing").exits(2);
    }

    @Test
    void aDamagedSchemaIsNamedAndTheOtherTablesHaveTheirTurn() {
        loadThree();
        shell.write("inlet-data/warehouse/shop.db/broken/schema/schema-0", "{");

        Outcome outcome = shell.run("compact", "--full").exits(1);

        assertThat(outcome.err()).contains("broken/schema/schema-0 is damaged").doesNotContain("Exception");
        assertThat(outcome.out()).contains("shop.orders: compacted 3 files");
    }

    @Test
    void aTagIsCreatedReadAndDropped() {
        loadThree();

        shell.ok("tag", "create", TABLE, "v1.0", "--snapshot", "1");
        assertThat(shell.ok("tag", "create", TABLE, "now", "--json").field("snapshot"))
                .containsExactly("3");
        assertThat(shell.ok("read", TABLE, "--tag", "v1.0", "--count").lines()).containsExactly("1");
        assertThat(shell.run("tag", "create", TABLE, "now").exits(2).err()).contains("already");
        assertThat(shell.run("tag", "create", TABLE, "../schema").exits(2).err())
                .contains("not a tag's name");
        assertThat(shell.run("tag", "create", TABLE, "x", "--snapshot", "9")
                        .exits(2)
                        .err())
                .contains("no snapshot 9");
        shell.ok("tag", "drop", TABLE, "v1.0");

        assertThat(shell.run("tag", "drop", TABLE, "v1.0").exits(2).err()).contains("no tag v1.0");
    }

    private void loadThree() {
        for (int id = 1; id <= 3; id++) {
            shell.ok("load", TABLE, shell.write(id + ".csv", "id,note\n" + id + ",a\n"));
        }
    }
}
