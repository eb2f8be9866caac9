package dev.inlet.maintenance;

import dev.inlet.maintain.Chore;
import dev.inlet.maintain.Report;
import dev.inlet.protocol.Rig;
import dev.inlet.protocol.Worker;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.paimon.Snapshot;
import org.apache.paimon.manifest.FileKind;
import org.apache.paimon.manifest.ManifestEntry;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.source.ReadBuilder;

/**
 * Thousands of small commits with the chores on their schedules, for scripts/benchmark-maintenance. The clock jumps ten
 * seconds for each file, and an hour's worth of snapshots is kept.
 */
final class TrickleBenchmark {
    private static final int ROWS_IN_A_FILE = 100;
    private static final int STAGES = 5;
    private static final Duration BETWEEN_FILES = Duration.ofSeconds(10);

    private final Rig rig;
    private final Random random = new Random(1);
    private final Map<Boolean, Long> bytesByCompacted = new HashMap<>();
    private long accountedSnapshot;

    private TrickleBenchmark(Rig rig) {
        this.rig = rig;
    }

    /** Takes a folder to create, {@code append} or {@code keyed}, and the number of commits. */
    public static void main(String[] args) throws IOException {
        String[] options = {"snapshot.time-retained: 1 h", "snapshot.num-retained.min: 360", "inlet.purge: true"};
        try (Rig rig = new Rig(Path.of(args[0]))) {
            boolean keyed = args[1].equals("keyed");
            (keyed ? rig.withKeyedTable(options) : rig.withAppendTable(options))
                    .clock()
                    .sleep(Duration.ofHours(2));
            new TrickleBenchmark(rig).run(args[1], Integer.parseInt(args[2]));
        }
    }

    private void run(String kind, int commits) throws IOException {
        System.out.println(
                "| table | commits | commit, median ms | full read, ns a row | live files | all files | written / loaded |");
        System.out.println("| --- | --- | --- | --- | --- | --- | --- |");
        int stage = commits / STAGES;
        for (int done = 0; done < commits; done += stage) {
            long[] nanos = IntStream.rangeClosed(done + 1, done + stage)
                    .mapToLong(this::loadOne)
                    .sorted()
                    .toArray();
            long loaded = bytesByCompacted.getOrDefault(false, 0L);
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %,d | %.1f | %.0f | %d | %,d | %.1f |%n",
                    kind,
                    done + stage,
                    nanos[stage / 2] / 1e6,
                    Math.min(nanosForARow(), Math.min(nanosForARow(), nanosForARow())),
                    rig.paimon().store().newScan().plan().files().size(),
                    rig.keysUnder("warehouse/").size(),
                    (double) (loaded + bytesByCompacted.getOrDefault(true, 0L)) / loaded);
        }
    }

    /** Returns the time of the commit step. */
    private long loadOne(int number) {
        // The range grows with the table, so the share of rows that update an earlier key stays the same.
        int keys = number * ROWS_IN_A_FILE;
        String[] rows = Stream.generate(() -> random.nextInt(keys) + "," + Long.toHexString(random.nextLong()))
                .limit(ROWS_IN_A_FILE)
                .toArray(String[]::new);
        Worker worker = rig.worker().hears(rig.stage(number + ".csv", rows));
        rig.hints().remove(Rig.COMMIT);
        long start = System.nanoTime();
        worker.handle(Rig.COMMIT);
        long nanos = System.nanoTime() - start;
        worker.drain();
        for (Chore chore : Chore.SCHEDULED) {
            if (number % chore.pace().schedule().dividedBy(BETWEEN_FILES) == 0) {
                worker.engine().maintenance().runScheduled(chore, worker.invocation()).stream()
                        .filter(Report::isFault)
                        .forEach(report -> {
                            throw new IllegalStateException(report.note());
                        });
                worker.drain();
                accountForNewFiles();
            }
        }
        rig.clock().sleep(BETWEEN_FILES);
        if (number % 100 == 0) {
            accountForNewFiles();
        }
        return nanos;
    }

    /** A file that only changed its level was not written again. */
    private void accountForNewFiles() {
        FileStoreTable table = rig.paimon();
        for (long latest = table.snapshotManager().latestSnapshotId(); accountedSnapshot < latest; ) {
            Snapshot snapshot = table.snapshot(++accountedSnapshot);
            List<ManifestEntry> delta =
                    table.store().manifestListFactory().create().readDeltaManifests(snapshot).stream()
                            .flatMap(manifest ->
                                    table.store().manifestFileFactory().create().read(manifest.fileName()).stream())
                            .toList();
            Set<String> inputs = delta.stream()
                    .filter(entry -> entry.kind() == FileKind.DELETE)
                    .map(ManifestEntry::fileName)
                    .collect(Collectors.toSet());
            delta.stream()
                    .filter(entry -> !inputs.contains(entry.fileName()))
                    .forEach(entry -> bytesByCompacted.merge(
                            !inputs.isEmpty(), entry.file().fileSize(), Long::sum));
        }
    }

    private double nanosForARow() throws IOException {
        AtomicLong rows = new AtomicLong();
        long start = System.nanoTime();
        ReadBuilder reading = rig.paimon().newReadBuilder();
        reading.newRead().createReader(reading.newScan().plan()).forEachRemaining(row -> rows.incrementAndGet());
        return (double) (System.nanoTime() - start) / rows.get();
    }
}
