package dev.inlet.crash;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.inlet.cli.Inlet;
import dev.inlet.command.Outcome;
import dev.inlet.command.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("long")
class SmallHeapTest {
    @TempDir
    Path folder;

    @Test
    void inputPastEachLimitIsRefusedByNameAndTheNextFileLoads() throws Exception {
        Shell shell = new Shell(folder);
        for (Excess excess : Excess.all()) {
            if (!excess.definition().isEmpty()) {
                shell.apply("table: past." + excess.table() + "\n" + excess.definition())
                        .exits(0);
            }
            Path staging = Files.createDirectories(shell.home().resolve("staging/past/" + excess.table()));
            Files.write(staging.resolve(excess.key()), excess.content().get());
            Files.writeString(staging.resolve("2-next"), "a\n1\n");
        }
        shell.apply("table: past.rejects\ncolumns: [{name: a, type: INT}]\noptions: {inlet.on-error: skip-rows}")
                .exits(0);
        shell.stage("past/rejects/many", "a\n" + "x\n".repeat(200_000) + "1\n");

        Outcome run = runIn256Megabytes(shell).exits(1);

        assertThat(run.err()).doesNotContain("OutOfMemoryError");
        assertThat(Excess.all()).allSatisfy(excess -> {
            List<JsonNode> loads =
                    shell.ok("loads", "past." + excess.table(), "--json").json();
            assertThat(loads).extracting(load -> load.get("state").asText()).containsExactly("failed", "loaded");
            assertThat(loads.get(0).at("/error/message").asText()).contains(excess.limit());
        });
        assertThat(shell.ok("loads", "past.rejects", "--json").field("rejected"))
                .containsExactly("200000");
        assertThat(shell.ok("rejects", "past.rejects", "many", "--json").lines())
                .hasSize(10_000);
    }

    private Outcome runIn256Megabytes(Shell shell) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx256m",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "--add-opens=java.base/java.nio=ALL-UNNAMED",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Inlet.class.getName(),
                        "run",
                        "--home",
                        shell.home().toString())
                .redirectOutput(folder.resolve("out").toFile())
                .redirectError(folder.resolve("err").toFile())
                .start();
        try {
            assertThat(process.waitFor(5, TimeUnit.MINUTES)).as("ended at all").isTrue();
        } finally {
            process.destroyForcibly();
        }
        return new Outcome(
                process.exitValue(), Files.readString(folder.resolve("out")), Files.readString(folder.resolve("err")));
    }
}
