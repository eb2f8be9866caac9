package dev.inlet.command;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DialectTest {
    @TempDir
    Path folder;

    @Test
    void aDryRunShowsHowEachFileIsReadAndIntoWhichTypes() throws IOException {
        Shell shell = new Shell(folder);
        Files.write(
                folder.resolve("a.csv"),
                "Bericht\r\n\r\nOrt;Tag;Preis\r\nKöln;31/01/2026;1,5\r\n".getBytes(ISO_8859_1));
        shell.write("b.json", "[{\"Ort\": \"Bonn\"}]");

        assertThat(shell.ok("load", "a.b", "a.csv", "b.json", "--dry-run").lines())
                .containsSubsequence(
                        "  read as csv, delimiter \";\", escape doubled quote, header line 3, encoding windows-1252, decimal \",\", dates day first",
                        "  add column Tag DATE",
                        "  read as json, layout arrays, encoding UTF-8",
                        "  into Ort STRING, Tag DATE, Preis DOUBLE");
        JsonNode line =
                shell.ok("load", "a.b", "a.csv", "--dry-run", "--json").json().get(0);
        assertThat(line.at("/dialect/delimiter").asText()).isEqualTo(";");
        assertThat(line.at("/columns/2/type").asText()).isEqualTo("DOUBLE");
    }

    @Test
    void aHeaderAloneLeavesTheTypesToTheNextFile() {
        Shell shell = new Shell(folder);
        assertThat(shell.ok("load", "a.b", shell.write("a.csv", "n\n"), "--json")
                        .field("state"))
                .containsExactly("loaded");
        shell.ok("load", "a.b", shell.write("b.csv", "n\n1\n"));
        assertThat(shell.ok("read", "a.b", "--json").json().get(0).get("n").isNumber())
                .isTrue();
    }

    @Test
    void aDrySweepPromisesNothingForAFileThatItCannotPlace() {
        Shell shell = new Shell(folder);
        shell.stage("stray.csv", "n\n1\n");
        assertThat(shell.run("recover-commit", "--dry-run").out())
                .contains("A sweep cannot mend this: move it")
                .doesNotContain("Would do");
    }
}
