package dev.inlet.stack;

import com.fasterxml.jackson.databind.JsonNode;
import dev.inlet.local.SystemClock;
import dev.inlet.table.TableName;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.paimon.schema.Schema;

/** What loads take and cost on the local stack with the template's own settings, for scripts/benchmark-stack. */
final class StackBenchmark {
    private static final int WARM_UP_FILES = 3;
    private static final int SINGLE_FILES = 9;
    private static final int BURST_FILES = 1000;
    private static final List<String> METERS = List.of(
            "s3_puts_and_lists",
            "s3_gets",
            "s3_deletes",
            "dynamodb_reads",
            "dynamodb_writes",
            "dynamodb_write_units",
            "sqs",
            "invocations",
            "gb_milliseconds");

    private final LocalStack stack;
    private int files;

    private StackBenchmark(LocalStack stack) {
        this.stack = stack;
    }

    public static void main(String[] flags) throws IOException {
        List<String> all = new ArrayList<>(List.of(flags));
        // moto takes one request at a time, so more instances would only wait for each other, on the meter.
        all.addAll(List.of("--parameter=MaxWriters=2", "--parameter=MaxCommitters=2"));
        try (LocalStack stack = new LocalStack(new StackProcess("benchmark", Map.of(), all))) {
            System.out.println("| work | seconds | " + String.join(" | ", METERS) + " |");
            System.out.println("| --- ".repeat(METERS.size() + 2) + "|");
            new StackBenchmark(stack).run(flags.length == 0);
        }
    }

    private void run(boolean whole) {
        StackTable appended = table("appended", StackTable.idAndValue());
        StackTable keyed = table("keyed", StackTable.keyedById());
        measure("the first file of new instances", 1, () -> secondsForOneFile(appended));
        if (!whole) {
            return;
        }
        for (StackTable table : List.of(appended, keyed)) {
            medianSeconds(table, WARM_UP_FILES);
            measure("one file, " + table.name().table(), SINGLE_FILES, () -> medianSeconds(table, SINGLE_FILES));
        }
        for (String chore : List.of("recover-commit", "compact", "expire", "clean-orphans")) {
            scheduled(chore);
            measure(chore + " with nothing to do, for two tables", 1, () -> scheduled(chore));
        }
        measure("each file of a burst", BURST_FILES, () -> secondsForABurst(table("burst", StackTable.idAndValue())));
    }

    private StackTable table(String name, Schema.Builder schema) {
        StackTable table = new StackTable(stack, new TableName("benchmark", name));
        table.create(schema);
        return table;
    }

    private interface Timed {
        double seconds();
    }

    private void measure(String work, int times, Timed timed) {
        JsonNode before = stack.control.state().get("meter");
        double seconds = timed.seconds();
        JsonNode after = stack.control.state().get("meter");
        System.out.printf(Locale.ROOT, "| %s | %.2f |", work, seconds);
        for (String meter : METERS) {
            double used = after.path(meter).asDouble() - before.path(meter).asDouble();
            System.out.printf(Locale.ROOT, " %.2f |", used / times);
        }
        System.out.println();
    }

    private double medianSeconds(StackTable table, int times) {
        return IntStream.range(0, times)
                .mapToDouble(unused -> secondsForOneFile(table))
                .sorted()
                .toArray()[times / 2];
    }

    /** From before the upload until a reader would find the snapshot. */
    private double secondsForOneFile(StackTable table) {
        String snapshot = "warehouse/benchmark.db/%s/snapshot/snapshot-%d"
                .formatted(table.name().table(), table.snapshots() + 1);
        long start = System.nanoTime();
        drop(table);
        while (stack.host.store().head(snapshot).isEmpty()) {
            new SystemClock().sleep(Duration.ofMillis(50));
        }
        double seconds = (System.nanoTime() - start) / 1e9;
        stack.awaitQuiet();
        return seconds;
    }

    /** The events come all at once, as they do from S3: moto would spread them over the time that its uploads take. */
    private double secondsForABurst(StackTable table) {
        List<String> keys = new ArrayList<>();
        stack.withoutEvents(() -> keys.addAll(
                Stream.generate(() -> drop(table)).limit(BURST_FILES).toList()));
        long start = System.nanoTime();
        stack.announce(keys);
        // moto takes long to count a full queue.
        while (stack.logLines("load").size() < files) {
            new SystemClock().sleep(Duration.ofMillis(500));
        }
        stack.awaitQuiet();
        double seconds = (System.nanoTime() - start) / 1e9;
        int rows = table.rows().size();
        if (rows != BURST_FILES) {
            throw new IllegalStateException("The burst left " + rows + " rows");
        }
        return seconds;
    }

    private double scheduled(String function) {
        long start = System.nanoTime();
        stack.invoke(function, "{\"source\": \"aws.events\", \"detail-type\": \"Scheduled Event\", \"detail\": {}}");
        double seconds = (System.nanoTime() - start) / 1e9;
        stack.awaitQuiet();
        return seconds;
    }

    private String drop(StackTable table) {
        String key = "%05d.csv".formatted(++files);
        table.drop(key, files + ",a");
        return table.objectKey(key);
    }
}
