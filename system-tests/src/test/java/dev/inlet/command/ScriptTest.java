package dev.inlet.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.inlet.command.Checkout.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real processes, started by scripts/inlet in a fresh checkout whose path has a space. */
class ScriptTest {
    private static final Pattern TRANSCRIPT = Pattern.compile("(?s)```console\n(.*?)```");
    private static final Pattern STEP = Pattern.compile("(?m)^\\$ (.*)\n((?:(?!\\$ ).*\n)*)");

    private static Checkout checkout;
    private static List<Outcome> firstRuns;

    @BeforeAll
    static void startTwoAtOnce(@TempDir Path scratch) throws Exception {
        checkout = new Checkout(scratch);
        try (Running first = checkout.start("scripts/inlet --version");
                Running second = checkout.start("scripts/inlet --version")) {
            firstRuns = List.of(first.await(), second.await());
        }
    }

    @Test
    void theFirstRunsBuildItWithNothingButResultsOnStandardOutput() throws Exception {
        firstRuns.forEach(run -> assertThat(run.exits(0).out()).matches("inlet \\d+\\.\\d+\\.\\d+\n"));
        assertThat(firstRuns).anyMatch(run -> run.err().contains("building"));
        assertThat(checkout.sh("INLET_JAVA_OPTS='-Xshare:on -Xlog:class+load' scripts/inlet --version | grep cli.Inlet")
                        .exits(0)
                        .out())
                .contains("dev.inlet.cli.Inlet source: shared objects file");
    }

    @ParameterizedTest
    @ValueSource(strings = {"README.md", "examples/README.md", "docs/loading.md"})
    void theManualsCommandsPrintWhatItShows(String page) throws Exception {
        checkout.sh("rm -rf inlet-data").exits(0);
        Matcher transcripts =
                TRANSCRIPT.matcher(Files.readString(checkout.root().resolve(page)));
        int steps = 0;
        while (transcripts.find()) {
            for (Matcher step = STEP.matcher(transcripts.group(1)); step.find(); steps++) {
                // Rows come in no set order.
                assertThat(checkout.sh("exec 2>&1; " + step.group(1)).lines())
                        .as(step.group(1))
                        .containsExactlyInAnyOrderElementsOf(
                                step.group(2).lines().toList());
            }
        }
        assertThat(steps).isPositive();
    }

    @Test
    void runsThroughALinkFromAnyFolderAndSpeaksUtf8InThePlainestLocale() throws Exception {
        Outcome outcome = checkout.sh("""
                mkdir -p 'far away/bin' && cd 'far away' && ln -s ../../scripts/inlet bin/inlet &&
                printf 'stadt,n\\nZürich,1\\n' > 'é 😀.csv' &&
                bin/inlet load a.b 'é 😀.csv' && printf 'stadt,n\\nKöln,2\\n' | bin/inlet load a.b /dev/stdin &&
                bin/inlet read a.b --where "stadt = 'Zürich'" --format csv && ls inlet-data/ledger.db
                """);

        assertThat(outcome.exits(0).lines())
                .containsExactly(
                        "a.b: é 😀.csv: loaded 1 row in snapshot 1",
                        "a.b: stdin: loaded 1 row in snapshot 2",
                        "stadt,n",
                        "Zürich,1",
                        "inlet-data/ledger.db");
        assertThat(outcome.err()).isEmpty();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aClosedPipeEndsQuietlyButAFullDiskDoesNot() throws Exception {
        checkout.sh("(echo n; seq 200000) > n.csv && scripts/inlet --home piped load a.b n.csv")
                .exits(0);

        Outcome piped =
                checkout.sh("(scripts/inlet --home piped read a.b --format csv; echo $? > exit) | head -n 1; cat exit");
        assertThat(piped.lines()).containsExactly("n", "0");
        assertThat(piped.err()).isEmpty();
        assertThat(checkout.sh("scripts/inlet --home piped read a.b > /dev/full")
                        .exits(1)
                        .err())
                .contains("Cannot write the output");
    }

    @Test
    void aSignalReachesTheJvmWhichSharesItsHomeWithOtherProcesses() throws Exception {
        try (Running watch = checkout.start("exec scripts/inlet --home watched run --watch")) {
            checkout.sh("mkdir -p watched/staging/a/b && cp examples/orders.csv watched/staging/a/b/")
                    .exits(0);
            watch.awaitOutput("orders.csv: loaded 5 rows");
            checkout.sh("scripts/inlet --home watched load a.b examples/order-updates.jsonl")
                    .exits(0);
            assertThat(watch.process().info().command().orElseThrow()).endsWith("java");

            watch.process().destroy();

            watch.await().exits(143);
        }
        assertThat(checkout.sh("scripts/inlet --home watched read a.b --count").lines())
                .containsExactly("7");
    }

    @Test
    @Tag("long")
    void saysPlainlyWhatIsMissingAndBuildsAgainOnceASourceHasChanged() throws Exception {
        String withoutMaven = "mkdir -p tools && for t in bash dirname readlink cksum find sort mkdir; do"
                + " ln -sf \"$(command -v $t)\" tools/; done; PATH=\"$PWD/tools\" ";
        checkout.sh(withoutMaven + "scripts/inlet --version").exits(0);
        checkout.sh("mkdir -p old/bin && cp tools/bash old/bin/java && echo 'JAVA_VERSION=\"11.0.2\"' > old/release");
        Path source = checkout.root().resolve("cli/src/main/java/dev/inlet/cli/Inlet.java");
        Files.writeString(source, Files.readString(source).replace("Exit codes:", "Changed codes:"));

        for (String script : List.of("scripts/inlet", "scripts/test")) {
            assertThat(checkout.sh(withoutMaven + script).exits(1).err()).contains("Maven was not found");
            assertThat(checkout.sh(withoutMaven + "JAVA_HOME= " + script)
                            .exits(1)
                            .err())
                    .contains("Java was not found");
            assertThat(checkout.sh("JAVA_HOME=\"$PWD/old\" " + script).exits(1).err())
                    .contains("Java 11, which is too old");
        }
        assertThat(checkout.sh("rm -r tools; scripts/inlet --help").exits(0).out())
                .contains("Changed codes:");
    }

    @Test
    void loadsWithoutWarningsOnEveryOtherJdkOfThisMachine() throws Exception {
        List<Path> others = otherJdks();
        assumeTrue(!others.isEmpty(), "Skipped, as there is no second JDK under /usr/lib/jvm");
        for (Path jdk : others) {
            Outcome outcome = checkout.sh(
                    "rm -rf jdk; export JAVA_HOME='" + jdk + "' INLET_HOME=jdk;"
                            + " scripts/inlet load a.b examples/orders.csv && scripts/inlet read a.b --where 'order_id > 1003' --count");
            assertThat(outcome.exits(0).lines()).endsWith("2");
            assertThat(outcome.err()).isEmpty();
        }
    }

    private static List<Path> otherJdks() throws IOException {
        Path folder = Path.of("/usr/lib/jvm");
        Pattern supported = Pattern.compile("JAVA_VERSION=\"(1[7-9]|[2-9]\\d)");
        try (Stream<Path> jdks = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
            List<Path> found = new ArrayList<>();
            for (Path jdk :
                    jdks.filter(home -> Files.exists(home.resolve("release"))).toList()) {
                if (supported.matcher(Files.readString(jdk.resolve("release"))).find()
                        && !Files.isSameFile(jdk, Path.of(System.getProperty("java.home")))) {
                    found.add(jdk);
                }
            }
            return found;
        }
    }
}
