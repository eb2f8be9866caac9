package dev.inlet.stack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A run of {@code scripts/local-stack} on the package that this build made. */
final class StackProcess implements AutoCloseable {
    static final Path ROOT = Path.of(System.getProperty("inlet.root"));
    static final Path PACKAGE = ROOT.resolve("functions/target/inlet-functions.zip");

    final Process process;
    final Map<String, String> environment;
    final Path log;

    /** A stack for tests, whose instances live too briefly to gain by the optimizing compiler or by priming. */
    StackProcess(String name, Map<String, String> variables, String... parameters) throws IOException {
        this(
                name,
                variables,
                Stream.concat(
                                Stream.of(
                                        "--java-options=-XX:TieredStopAtLevel=1 -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote",
                                        "--no-snap-start"),
                                Stream.of(parameters).map(parameter -> "--parameter=" + parameter))
                        .toList());
    }

    StackProcess(String name, Map<String, String> variables, List<String> flags) throws IOException {
        requirePython();
        assertThat(PACKAGE).as("the package, which \"mvn verify\" builds").exists();
        Path envFile = Files.createDirectories(Path.of("target"))
                .resolve(name + ".env")
                .toAbsolutePath();
        Path output = Path.of(envFile + ".out");
        Files.deleteIfExists(envFile);
        List<String> command = new ArrayList<>(List.of(
                ROOT.resolve("scripts/local-stack").toString(),
                "--env-file=" + envFile,
                "--no-build",
                "--no-schedules",
                "--emulator=" + System.getProperty("inlet.emulator", "moto")));
        command.addAll(flags);
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(output.toFile());
        builder.environment().putAll(variables);
        process = builder.start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
        Await.until("the stack is ready", () -> Files.exists(envFile) || !process.isAlive());
        assertThat(envFile)
                .as("what the stack said: %s", Files.readString(output))
                .exists();
        log = Path.of(envFile + ".log");
        environment = Files.readAllLines(envFile).stream()
                .map(line -> line.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
    }

    /** Installs moto if need be. A machine that cannot skips the test, unless it is CI. */
    static void requirePython() throws IOException {
        Process python = new ProcessBuilder(ROOT.resolve("scripts/aws-python").toString(), "-c", "")
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        boolean installed = python.onExit().join().exitValue() == 0;
        assumeTrue(installed || "true".equals(System.getenv("CI")), "Skipped: moto needs micromamba, or pip.");
        assertThat(installed).as("moto is installed").isTrue();
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
