package dev.inlet.protocol;

import com.sun.management.GarbageCollectionNotificationInfo;
import dev.inlet.host.Settings;
import dev.inlet.ledger.LoadState;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import javax.management.NotificationEmitter;
import javax.management.openmbean.CompositeData;
import org.apache.paimon.table.source.ReadBuilder;

/**
 * Loads distinct keys, in no order, into one bucket mode, for scripts/benchmark-buckets. Each load also updates a tenth
 * as many earlier keys, and every few loads have a new JVM with this one's flags. A few tiny loads come last.
 */
final class BucketsBenchmark {
    private static final int LOADS = 10;
    private static final int LOADS_IN_A_PROCESS = 4;
    private static final int TINY_LOADS = 2;
    private static final int TINY_ROWS = 10;
    private static final int DAYS = 4;

    /** Odd, so that multiplying by it gives each number a key of its own. */
    private static final long SCRAMBLE = 0x9E3779B97F4A7C15L;

    private static final String COLUMNS = "columns: [{name: id, type: BIGINT}, {name: day, type: INT},"
            + " {name: number, type: INT}, {name: load, type: INT}]\npartition-by: [day]\n";
    private static final Map<String, String> TABLES = Map.of(
            "fixed", "primary-key: [day, id]\noptions: {bucket: 2}",
            "hash-dynamic", "primary-key: [day, id]",
            "key-dynamic", "primary-key: [id]",
            "postpone", "primary-key: [day, id]\noptions: {bucket: -2, postpone.default-bucket-num: 2}");

    private final Path home;
    private final String mode;
    private final int keys;

    private BucketsBenchmark(Path home, String mode, int keys) {
        this.home = home;
        this.mode = mode;
        this.keys = keys;
    }

    /** Takes a folder to create, the mode and the number of keys; its own processes take their first load too. */
    public static void main(String[] args) throws Exception {
        BucketsBenchmark benchmark = new BucketsBenchmark(Path.of(args[0]), args[1], Integer.parseInt(args[2]));
        if (args.length == 3) {
            benchmark.run();
        } else {
            benchmark.loadFrom(Integer.parseInt(args[3]));
        }
    }

    private void run() throws Exception {
        try (Rig rig = new Rig(home)) {
            rig.apply(COLUMNS + TABLES.get(mode));
        }
        for (int first = 0; first < LOADS + TINY_LOADS; first += LOADS_IN_A_PROCESS) {
            inNewProcess(first);
        }
        List<long[]> loads = Files.readAllLines(figures()).stream()
                .map(line -> line.split(" ", -1))
                .map(words -> new long[] {Long.parseLong(words[0]), Long.parseLong(words[1])})
                .toList();
        try (Rig rig = new Rig(home)) {
            requireEachKeyOnce(rig);
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %.0f | %.1f | %.2f | %d | %d | %d | %d |%n",
                    mode,
                    loads.stream().limit(LOADS).mapToLong(load -> load[0]).sum() / 1e9,
                    loads.get(LOADS - 1)[0] / 1e9,
                    loads.get(loads.size() - 1)[0] / 1e9,
                    loads.stream().mapToLong(load -> load[1]).max().orElseThrow() >> 20,
                    rig.paimon().newSnapshotReader().bucketEntries().stream()
                            .filter(bucket -> bucket.fileCount() > 0)
                            .count(),
                    rig.paimon().store().newScan().plan().files().size(),
                    rig.paimon().store().newIndexFileHandler().scanEntries().size());
        }
    }

    private void inNewProcess(int first) throws Exception {
        List<String> command = new ArrayList<>();
        command.add(ProcessHandle.current().info().command().orElseThrow());
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), BucketsBenchmark.class.getName()));
        command.addAll(List.of(home.toString(), mode, Integer.toString(keys), Integer.toString(first)));
        if (new ProcessBuilder(command).inheritIO().start().waitFor() != 0) {
            throw new IllegalStateException("The process for load " + first + " failed");
        }
    }

    private void loadFrom(int first) throws IOException {
        AtomicLong heap = watchHeap();
        List<String> lines = new ArrayList<>(first == 0 ? List.of() : Files.readAllLines(figures()));
        try (Rig rig = new Rig(home)) {
            rig.set(local -> Settings.forFunctions().withSettlingTime(Duration.ZERO));
            for (int load = first; load < Math.min(first + LOADS_IN_A_PROCESS, LOADS + TINY_LOADS); load++) {
                String key = rig.stageText(load + ".csv", text(load));
                long start = System.nanoTime();
                rig.worker().hears(key).drain();
                lines.add((System.nanoTime() - start) + " " + heap.get());
            }
        }
        Files.write(figures(), lines);
    }

    private String text(int load) {
        StringBuilder text = new StringBuilder("id,day,number,load\n");
        forEachNumber(load, number -> text.append(number * SCRAMBLE)
                .append(',')
                .append(day(number, load))
                .append(',')
                .append(number)
                .append(',')
                .append(load)
                .append('\n'));
        return text.toString();
    }

    /** Only in a key-dynamic table may an update name another partition. */
    private int day(int number, int load) {
        return (number + (mode.equals("key-dynamic") ? load : 0)) % DAYS;
    }

    private void forEachNumber(int load, IntConsumer numbers) {
        int before = (int) ((long) keys * Math.min(load, LOADS) / LOADS);
        int after = (int) ((long) keys * Math.min(load + 1, LOADS) / LOADS);
        IntStream.range(before, after).forEach(numbers);
        if (before > 0) {
            new Random(load)
                    .ints(load < LOADS ? (after - before) / 10 : TINY_ROWS, 0, before)
                    .forEach(numbers);
        }
    }

    private void requireEachKeyOnce(Rig rig) throws IOException {
        byte[] lastLoad = new byte[keys];
        IntStream.range(0, LOADS + TINY_LOADS)
                .forEach(load -> forEachNumber(load, number -> lastLoad[number] = (byte) load));
        BitSet seen = new BitSet(keys);
        ReadBuilder read = rig.paimon().newReadBuilder();
        read.newRead().createReader(read.newScan().plan()).forEachRemaining(row -> {
            int number = row.getInt(2);
            if (seen.get(number)
                    || row.getLong(0) != number * SCRAMBLE
                    || row.getInt(1) != day(number, lastLoad[number])
                    || row.getInt(3) != lastLoad[number]) {
                throw new IllegalStateException("The key of number " + number + " is there twice, or out of date");
            }
            seen.set(number);
        });
        if (seen.cardinality() != keys || !rig.loads().stream().allMatch(load -> load.state() == LoadState.LOADED)) {
            throw new IllegalStateException("The table has " + seen.cardinality() + " keys, after " + rig.states());
        }
    }

    /** The most heap that was in use just after a collection, old garbage included. */
    private static AtomicLong watchHeap() {
        List<String> pools = ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .map(MemoryPoolMXBean::getName)
                .toList();
        AtomicLong most = new AtomicLong();
        ManagementFactory.getGarbageCollectorMXBeans().forEach(collector -> ((NotificationEmitter) collector)
                .addNotificationListener(
                        (collected, none) -> {
                            var after = GarbageCollectionNotificationInfo.from((CompositeData) collected.getUserData())
                                    .getGcInfo()
                                    .getMemoryUsageAfterGc();
                            long used = pools.stream()
                                    .mapToLong(pool -> after.get(pool).getUsed())
                                    .sum();
                            most.accumulateAndGet(used, Math::max);
                        },
                        null,
                        null));
        return most;
    }

    private Path figures() {
        return home.resolve("figures.txt");
    }
}
