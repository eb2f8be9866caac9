package dev.inlet.paimon.maintain;

import dev.inlet.paimon.PreparedWork;
import dev.inlet.paimon.SnapshotFacts;
import dev.inlet.paimon.Snapshots;
import dev.inlet.paimon.layout.BucketId;
import dev.inlet.port.CatalogTable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.KeyValueFileStore;
import org.apache.paimon.append.AppendCompactCoordinator;
import org.apache.paimon.compact.CompactUnit;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.io.RecordLevelExpire;
import org.apache.paimon.mergetree.Levels;
import org.apache.paimon.mergetree.compact.CompactStrategy;
import org.apache.paimon.mergetree.compact.EarlyFullCompaction;
import org.apache.paimon.mergetree.compact.ForceUpLevel0Compaction;
import org.apache.paimon.mergetree.compact.OffPeakHours;
import org.apache.paimon.mergetree.compact.UniversalCompaction;
import org.apache.paimon.table.BucketMode;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.sink.CommitMessage;
import org.apache.paimon.table.source.EndOfScanException;

/** Finds what Paimon's own rules would compact in a table's latest snapshot. It writes nothing. */
public final class CompactionPlanner {
    /** These bound the commit of one compaction, which holds the table's lock. The rest goes into the next. */
    static final int MAX_TASKS = 1000;

    private static final int MAX_FILES = 100_000;

    private static final long CHEAP_TO_REWRITE = 256 * 1024;

    /** Paimon rewrites no fewer files of an append table's bucket. */
    private static final int FULL_APPEND_MIN_FILES = 3;

    /** Paimon counts 4 MB for each file, and would pack a thousand tiny ones into sixteen. */
    private static final Map<String, String> ALL_SMALL_FILES = Map.of(
            CoreOptions.COMPACTION_MIN_FILE_NUM.key(), "2",
            CoreOptions.SOURCE_SPLIT_OPEN_FILE_COST.key(), "64 kb");

    private final CatalogTable catalogTable;
    private final FileStoreTable table;
    private final CoreOptions options;
    private final boolean full;

    /** {@code pulse} is called at every read. */
    public CompactionPlanner(CatalogTable table, boolean full, Runnable pulse) {
        this.catalogTable = table;
        this.table = new WatchedFiles(table, pulse).open(full ? ALL_SMALL_FILES : Map.of());
        this.options = this.table.coreOptions();
        this.full = full;
    }

    public CompactionPlan plan() {
        long snapshot =
                new Snapshots(catalogTable).latest().map(SnapshotFacts::id).orElse(0L);
        List<CommitMessage> tasks = new ArrayList<>();
        if (snapshot == 0 || new CompactionRules(catalogTable).refusal().isPresent()) {
            return new CompactionPlan(snapshot, new PreparedWork(tasks), false);
        }
        boolean unaware = table.bucketMode() == BucketMode.BUCKET_UNAWARE;
        Map<BucketId, List<DataFileMeta>> buckets = unaware ? Map.of() : buckets(snapshot);
        PostponedFiles postponed = PostponedFiles.of(table, snapshot, buckets);
        Iterator<CommitMessage> found = (unaware ? smallFiles(snapshot) : tasks(buckets, postponed)).iterator();
        long files = 0;
        while (found.hasNext() && tasks.size() < MAX_TASKS && files < MAX_FILES) {
            CommitMessage task = found.next();
            tasks.add(task);
            files += CompactionPlan.inputsOf(task).size();
        }
        boolean more = found.hasNext()
                || postponed.more()
                || files >= options.compactionFileNumLimit() / 2
                || mayLeaveHiddenFiles(buckets);
        return new CompactionPlan(snapshot, new PreparedWork(tasks), more);
    }

    /** A statement writes straight into real buckets, and a replay compacts only those that it has rows for. */
    private boolean mayLeaveHiddenFiles(Map<BucketId, List<DataFileMeta>> buckets) {
        return !full
                && options.needLookup()
                && buckets.entrySet().stream()
                        .filter(bucket -> bucket.getKey().bucket() >= 0 && isReplayed(bucket.getKey(), buckets))
                        .anyMatch(bucket -> bucket.getValue().stream().anyMatch(file -> file.level() == 0));
    }

    private static boolean isReplayed(BucketId bucket, Map<BucketId, List<DataFileMeta>> buckets) {
        return buckets.containsKey(new BucketId(bucket.partition(), BucketMode.POSTPONE_BUCKET));
    }

    private Stream<CommitMessage> smallFiles(long snapshot) {
        if (options.dataEvolutionEnabled()) {
            return EvolvingFiles.plan(table, snapshot);
        }
        try {
            return new AppendCompactCoordinator(table, false)
                    .run().stream()
                            .map(task -> CompactionPlan.task(task.partition(), 0, worthRewriting(task.compactBefore())))
                            .filter(task -> !CompactionPlan.inputsOf(task).isEmpty());
        } catch (EndOfScanException none) {
            return Stream.empty();
        }
    }

    /**
     * Paimon would rewrite a file that is nearly full for every few rows that trickle in, so one that dwarfs the others
     * is left out until they have grown. With deletion vectors a task must stay as Paimon has grouped it.
     */
    private List<DataFileMeta> worthRewriting(List<DataFileMeta> picked) {
        List<DataFileMeta> files = new ArrayList<>(picked);
        if (!full && !options.deletionVectorsEnabled()) {
            files.sort(Comparator.comparingLong(DataFileMeta::fileSize));
            while (dwarfsTheOthers(files)) {
                files.remove(files.size() - 1);
            }
            if (files.size() < 2) {
                return List.of();
            }
        }
        files.sort(Comparator.comparingLong(DataFileMeta::minSequenceNumber));
        return List.copyOf(files);
    }

    private static boolean dwarfsTheOthers(List<DataFileMeta> bySize) {
        long largest = bySize.isEmpty() ? 0 : bySize.get(bySize.size() - 1).fileSize();
        long others = bySize.stream().mapToLong(DataFileMeta::fileSize).sum() - largest;
        return largest > CHEAP_TO_REWRITE && largest > 2 * others;
    }

    private Map<BucketId, List<DataFileMeta>> buckets(long snapshot) {
        Map<BucketId, List<DataFileMeta>> buckets = new LinkedHashMap<>();
        table.store()
                .newScan()
                .withSnapshot(snapshot)
                .dropStats()
                .readFileIterator()
                .forEachRemaining(entry -> buckets.computeIfAbsent(
                                new BucketId(entry.partition(), entry.bucket()), id -> new ArrayList<>())
                        .add(entry.file()));
        return buckets;
    }

    /** The task for a partition's postponed files may compact any of its buckets, so they get none of their own. */
    private Stream<CommitMessage> tasks(Map<BucketId, List<DataFileMeta>> buckets, PostponedFiles postponed) {
        Function<List<DataFileMeta>, List<DataFileMeta>> pick =
                table.primaryKeys().isEmpty() ? this::pickSmallFiles : sortedRunPicker();
        Stream<CommitMessage> others = buckets.entrySet().stream()
                .filter(bucket -> !isReplayed(bucket.getKey(), buckets))
                .map(bucket -> CompactionPlan.task(
                        bucket.getKey().partition(), bucket.getKey().bucket(), pick.apply(bucket.getValue())))
                .filter(task -> !CompactionPlan.inputsOf(task).isEmpty());
        return Stream.concat(postponed.tasks().stream(), others);
    }

    private List<DataFileMeta> pickSmallFiles(List<DataFileMeta> files) {
        List<DataFileMeta> small = files.stream()
                .filter(file -> file.fileSize() < options.compactionFileSize(false))
                .toList();
        return small.size() >= (full ? FULL_APPEND_MIN_FILES : options.compactionMinFileNum()) ? small : List.of();
    }

    private Function<List<DataFileMeta>, List<DataFileMeta>> sortedRunPicker() {
        Comparator<InternalRow> keys = ((KeyValueFileStore) table.store()).newKeyComparator();
        RecordLevelExpire expiring = RecordLevelExpire.create(options, table.schema(), table.schemaManager());
        return files -> {
            Levels levels = new Levels(keys, files, options.numLevels());
            Optional<CompactUnit> unit = full
                    ? CompactStrategy.pickFullCompaction(
                            levels.numberOfLevels(), levels.levelSortedRuns(), expiring, null, false)
                    : strategy(levels)
                            .pick(levels.numberOfLevels(), levels.levelSortedRuns())
                            .filter(picked -> picked.files().size() > 1
                                    || picked.files().stream().anyMatch(file -> file.level() != picked.outputLevel()));
            return unit.map(CompactUnit::files).orElse(List.of());
        };
    }

    /** The strategy that the task's writer will have. Paimon builds it only inside a writer. */
    private CompactStrategy strategy(Levels levels) {
        Long lastFull = levels.runOfLevel(levels.maxLevel()).files().stream()
                .map(DataFileMeta::creationTimeEpochMillis)
                .max(Comparator.naturalOrder())
                .orElse(null);
        UniversalCompaction universal = new UniversalCompaction(
                options.maxSizeAmplificationPercent(),
                options.sortedRunSizeRatio(),
                options.numSortedRunCompactionTrigger(),
                EarlyFullCompaction.create(options, lastFull),
                OffPeakHours.create(options));
        return options.needLookup() || options.compactionForceUpLevel0()
                ? new ForceUpLevel0Compaction(universal, null)
                : universal;
    }
}
