package dev.inlet.flink;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.inlet.command.Shell;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.paimon.utils.FileIOUtils;

/** The process that runs Flink for all the tests of a run. {@link SharedFlink} hands it out. */
public final class FlinkJvm implements AutoCloseable {
    private static final long REQUEST_SECONDS = 120;

    record Answer(List<List<String>> rows, String error) {}

    private final ObjectMapper json = new ObjectMapper();
    private final Path scratch = Files.createTempDirectory("flink");
    private final Path log = scratch.resolve("flink.log");
    private Process process = start();
    private int catalogs;

    FlinkJvm() throws IOException {}

    private Process start() throws IOException {
        return new ProcessBuilder(command(scratch)).redirectError(log.toFile()).start();
    }

    private static List<String> command(Path scratch) throws IOException {
        Path built = Shell.ROOT.resolve("system-tests/flink/target");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx1g",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:-BytecodeVerificationRemote",
                "-XX:+UseSerialGC",
                "-Duser.timezone=UTC",
                "-Djava.io.tmpdir=" + scratch));
        Stream.of("lang", "net", "io", "nio", "time", "util", "util.concurrent", "util.concurrent.atomic")
                .forEach(name -> command.add("--add-opens=java.base/java." + name + "=ALL-UNNAMED"));
        String classPath = built.resolve("classes") + File.pathSeparator + Files.readString(built.resolve("classpath"));
        command.addAll(List.of("-cp", classPath, "dev.inlet.flink.runner.SqlRunner"));
        return command;
    }

    /** Names a catalog for a new test. One whose statement hung has ended the process, which starts again here. */
    synchronized String newCatalog() throws IOException {
        if (!process.isAlive()) {
            process = start();
        }
        return "lake" + catalogs++;
    }

    /** Sends one of the requests that the runner takes, and returns the rows of its answer. */
    synchronized List<List<String>> ask(Object request) throws IOException {
        CompletableFuture<Void> watchdog = CompletableFuture.runAsync(
                process::destroyForcibly, CompletableFuture.delayedExecutor(REQUEST_SECONDS, TimeUnit.SECONDS));
        Writer requests = process.outputWriter(UTF_8);
        BufferedReader answers = process.inputReader(UTF_8);
        requests.write(json.writeValueAsString(request) + "\n");
        requests.flush();
        String line = answers.readLine();
        watchdog.cancel(false);
        if (line == null) {
            throw new IOException("Flink ended or timed out in " + request + "\n" + Files.readString(log));
        }
        Answer answer = json.readValue(line, Answer.class);
        if (answer.error() != null) {
            throw new IOException(request + "\n" + answer.error());
        }
        return answer.rows();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
        FileIOUtils.deleteDirectoryQuietly(scratch.toFile());
    }
}
