package dev.inlet.feed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlet.command.Outcome;
import dev.inlet.command.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tables that take their files from somebody else's folder, by the command. */
class SourceTest {
    @TempDir
    Path folder;

    private Shell shell;

    @BeforeEach
    void openShell() throws IOException {
        shell = new Shell(folder);
        Files.createDirectories(folder.resolve("landing"));
    }

    private Outcome apply(String table, String more) {
        return shell.apply(
                "table: " + table + "\ncolumns: [{name: id, type: INT NOT NULL}, {name: note, type: STRING}]\n" + more);
    }

    private void land(String key, String row) {
        shell.write("landing/" + key, "id,note\n" + row + "\n");
    }

    private List<String> landed() throws IOException {
        try (Stream<Path> all = Files.walk(folder.resolve("landing"))) {
            return all.filter(Files::isRegularFile)
                    .map(file -> folder.resolve("landing").relativize(file).toString())
                    .sorted()
                    .toList();
        }
    }

    @Test
    void whatIsThereAndWhatComesLoadOnceAndTheFolderIsLeftAlone() throws IOException {
        land("2026/old.csv", "1,old");
        land("_temporary/x.csv", "9,hidden");
        apply("a.b", "options: {inlet.source: landing}").exits(0);
        assertThat(shell.ok("status", "--json").field("next").get(0)).contains("backfill");

        assertThat(shell.ok("run", "--json").field("key")).containsExactly("2026/old.csv");
        land("0-new.csv", "2,new");
        assertThat(shell.ok("run", "--json").field("key")).containsExactly("0-new.csv");

        assertThat(shell.ok("run", "--json").out()).isEmpty();
        assertThat(shell.rows("a.b")).containsExactly("1,old", "2,new");
        assertThat(landed()).containsExactly("0-new.csv", "2026/old.csv", "_temporary/x.csv");
        shell.ok("verify", "a.b");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            inlet.include: '*.csv'                            | a.csv x/b.csv x/y/c.csv
            inlet.include: 'x/*.csv'                          | x/b.csv
            inlet.include: '**/*.csv'                         | a.csv x/b.csv x/y/c.csv
            inlet.include: '**/y/**/*.csv'                    | x/y/c.csv
            inlet.include: 'a.*, *.{txt,tsv}'                 | a.csv x/d.txt
            inlet.exclude: 'x/'                               | a.csv
            inlet.include: 'x/**', inlet.exclude: '*.txt,c.*' | x/b.csv
            """)
    void patternsChooseTheFilesOfStagingToo(String options, String keys) {
        apply("a.b", "options: {" + options + "}").exits(0);
        Stream.of("a.csv", "x/b.csv", "x/y/c.csv", "x/d.txt")
                .forEach(key -> shell.stage("a/b/" + key, "id,note\n1,a\n"));

        assertThat(shell.ok("run", "--json").field("key")).containsExactlyInAnyOrder(keys.split(" "));
    }

    @Test
    void aFileIsNotPurgedWhileAnotherTableTakesItToo() throws IOException {
        land("both.csv", "1,both");
        land("mine.tsv", "2,mine");
        apply("a.purging", "options: {inlet.source: landing, inlet.purge: true}")
                .exits(0);
        apply("a.other", "options: {inlet.source: landing, inlet.include: '*.csv'}")
                .exits(0);

        shell.ok("run");
        shell.ok("clean-orphans");

        assertThat(shell.rows("a.purging")).containsExactly("1,both", "2,mine");
        assertThat(shell.rows("a.other")).containsExactly("1,both");
        assertThat(landed()).containsExactly("both.csv");
    }

    @Test
    void aSourceThatIsMovedLoadsNothingTwiceAndIsPurgedWhereItIsNow() throws IOException {
        shell.write("before/a.csv", "id,note\n1,a\n");
        apply("a.b", "options: {inlet.source: before}").exits(0);
        shell.ok("run");
        Files.delete(folder.resolve("landing"));
        Files.move(folder.resolve("before"), folder.resolve("landing"));
        apply("a.b", "options: {inlet.source: landing, inlet.purge: true}").exits(0);

        shell.ok("clean-orphans");
        shell.ok("run");
        shell.ok("clean-orphans");

        assertThat(shell.rows("a.b")).containsExactly("1,a");
        assertThat(landed()).isEmpty();
    }

    @Test
    void aKeyedTableTakesOldFilesInTheOrderOfTheirUpload() throws IOException {
        land("a.csv", "1,later");
        land("b.csv", "1,earlier");
        Files.setLastModifiedTime(
                folder.resolve("landing/b.csv"), FileTime.from(Instant.now().minusSeconds(3600)));
        apply("a.b", "primary-key: [id]\noptions: {bucket: 1, inlet.source: landing}")
                .exits(0);

        shell.ok("run");

        assertThat(shell.rows("a.b")).containsExactly("1,later");
    }

    @Test
    void aJobNamesFilesOfTheSource() {
        land("_jan/0.csv", "1,a");
        land("_jan/1.csv", "2,b");
        shell.write("landing/jan.load.json", "{\"files\": [\"_jan/0.csv\", \"_jan/1.csv\"]}");
        apply("a.b", "options: {inlet.source: landing}").exits(0);

        shell.ok("run");

        assertThat(shell.rows("a.b")).containsExactly("1,a", "2,b");
    }

    @Test
    void aPathOfABlobCountsFromItsFileInTheSource() {
        shell.write("landing/_media/a.bin", "abc");
        shell.write("landing/list.csv", "id,photo\n1,_media/a.bin\n");
        shell.apply("""
                table: a.b
                columns: [{name: id, type: INT NOT NULL}, {name: photo, type: BLOB}]
                primary-key: [id]
                options: {bucket: 1, blob-field: photo, inlet.blob-paths: photo, inlet.source: landing}
                """).exits(0);

        shell.ok("run");

        assertThat(shell.rows("a.b")).containsExactly("1,YWJj");
    }

    @Test
    void aFileInStagingThatTheTableNoLongerLooksAtIsNamed() {
        apply("a.b", "options: {inlet.source: landing}").exits(0);
        shell.stage("a/b/stray.csv", "id,note\n1,a\n");

        assertThat(shell.ok("run").err()).contains("stray.csv", "inlet.source");
    }

    @Test
    void aSourceThatIsMissingOrHoldsTheHomeIsNamedAndLoadsNothing() {
        assertThat(apply("a.missing", "options: {inlet.source: nowhere}")
                        .exits(0)
                        .err())
                .contains("nowhere", "is no folder");
        assertThat(apply("a.around", "options: {inlet.source: .}").exits(0).err())
                .contains("overlaps the home");

        Outcome run = shell.run("run").exits(3);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).doesNotContain("..");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            inlet.source: 's3://b/'             | s3://bucket/prefix/
            inlet.source: 'gs://bucket/a/'      | s3://bucket/prefix/
            inlet.source: 's3://bucket/*.csv'   | inlet.include
            inlet.include: '*.{csv'             | broken pattern
            inlet.exclude: '/tmp/*'             | no key matches
            """)
    void aWrongOptionIsRefusedWithItsRemedy(String option, String remedy) {
        assertThat(apply("a.b", "options: {" + option + "}").exits(2).err()).contains(remedy);
    }
}
