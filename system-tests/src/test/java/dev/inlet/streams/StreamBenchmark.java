package dev.inlet.streams;

import dev.inlet.command.Shell;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/** For scripts/benchmark-streams: a primary-key table of an id and 100 random hex digits, and its copy. */
final class StreamBenchmark {
    private static final String TABLE = "bench.source";
    private static final int RUNS = 3;

    private final Shell shell;
    private final Random random = new Random(1);
    private long rows;

    private StreamBenchmark(Shell shell) {
        this.shell = shell;
    }

    /** Takes a folder; {@code small}, or then {@code large}; and the table's final number of rows. */
    public static void main(String[] args) throws IOException {
        StreamBenchmark benchmark = new StreamBenchmark(new Shell(Path.of(args[0])));
        if (args[1].equals("small")) {
            benchmark.smallChanges(Long.parseLong(args[2]));
        } else {
            benchmark.largeRange();
        }
    }

    private void smallChanges(long most) throws IOException {
        shell.apply("table: " + TABLE + "\ncolumns: [{name: id, type: BIGINT}, {name: note, type: STRING}]\n"
                        + "primary-key: [id]\noptions: {bucket: 2, write-only: true}")
                .exits(0);
        shell.ok("stream", "create", "s", "--on", TABLE);
        System.out.println("| rows in the table | 1 update | 100 scattered updates | 10,000 new keys and 10 updates |");
        System.out.println("| --- | --- | --- | --- |");
        for (long size = most / 16; size <= most; size *= 4) {
            load(LongStream.range(rows, size));
            rows = size;
            if (size == most / 16) {
                secondsFor(() -> scattered(100));
            }
            System.out.printf(
                    Locale.ROOT,
                    "| %,d | %.2f | %.2f | %.2f |%n",
                    size,
                    secondsFor(() -> scattered(1)),
                    secondsFor(() -> scattered(100)),
                    secondsFor(() -> LongStream.concat(scattered(10), LongStream.range(rows, rows += 10_000))));
        }
    }

    private LongStream scattered(int keys) {
        return random.longs(keys, 0, rows);
    }

    /** The median time of {@code stream consume}, after a load of these keys. */
    private double secondsFor(Supplier<LongStream> keys) throws IOException {
        double[] seconds = new double[RUNS];
        for (int run = 0; run < RUNS; run++) {
            shell.ok("stream", "reset", "s");
            long changed = load(keys.get());
            seconds[run] = consume("bench.changed", changed);
        }
        Arrays.sort(seconds);
        return seconds[RUNS / 2];
    }

    /** Everything that the table has been given, as one range. */
    private void largeRange() {
        long count = Long.parseLong(shell.ok("read", TABLE, "--count").out().strip());
        long bytes = shell.ok("read", TABLE + "$files", "--json").field("file_size_in_bytes").stream()
                .mapToLong(Long::parseLong)
                .sum();
        shell.ok("stream", "reset", "s", "--snapshot", "1");
        long first = Long.parseLong(
                shell.ok("read", TABLE, "--snapshot", "1", "--count").out().strip());
        double seconds = consume("bench.copy", -1);
        long copied = Long.parseLong(shell.ok("read", "bench.copy", "--where", "id >= " + first, "--count")
                .out()
                .strip());
        if (copied != count - first) {
            throw new AssertionError("The copy has " + copied + " new keys, not " + (count - first));
        }
        System.out.println("\n| new keys in the range | the table's files, MiB | heap limit, MiB | seconds |");
        System.out.println("| --- | --- | --- | --- |");
        System.out.printf(
                Locale.ROOT,
                "| %,d | %,d | %d | %.1f |%n",
                copied,
                bytes >> 20,
                Runtime.getRuntime().maxMemory() >> 20,
                seconds);
    }

    private double consume(String target, long expected) {
        long start = System.nanoTime();
        long consumed = Long.parseLong(shell.ok("stream", "consume", "s", "--into", target, "--json")
                .field("rows")
                .get(0));
        if (expected >= 0 && consumed != expected) {
            throw new AssertionError(consumed + " rows were consumed, not " + expected);
        }
        return (System.nanoTime() - start) / 1e9;
    }

    /** Returns the number of distinct keys. */
    private long load(LongStream keys) throws IOException {
        long[] ids = keys.sorted().distinct().toArray();
        byte[] note = new byte[50];
        try (Writer file = Files.newBufferedWriter(shell.directory().resolve("rows.csv"))) {
            file.write("id,note\n");
            for (long id : ids) {
                random.nextBytes(note);
                file.write(id + "," + HexFormat.of().formatHex(note) + "\n");
            }
        }
        shell.ok("load", TABLE, "rows.csv");
        return ids.length;
    }
}
