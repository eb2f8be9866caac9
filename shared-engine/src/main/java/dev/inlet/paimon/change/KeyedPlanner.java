package dev.inlet.paimon.change;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.paimon.KeyValueFileStore;
import org.apache.paimon.Snapshot;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.manifest.ManifestEntry;
import org.apache.paimon.mergetree.SortedRun;
import org.apache.paimon.mergetree.compact.IntervalPartition;
import org.apache.paimon.table.BucketMode;
import org.apache.paimon.utils.LazyField;
import org.jspecify.annotations.Nullable;

/** A primary-key table changes by the difference between the two states of each bucket that a commit has touched. */
final class KeyedPlanner implements ChangePlan.Planner {
    record Bucket(BinaryRow partition, int number) {
        static final Comparator<Bucket> ORDER = Comparator.<Bucket, byte[]>comparing(
                        bucket -> bucket.partition.toBytes(), Arrays::compare)
                .thenComparingInt(Bucket::number);
    }

    /**
     * Two states to compare.
     *
     * @param label the snapshot that its changes are put down to
     * @param partitions those that were touched; null for all
     * @param inputs the changelog of what was written between the two, if the table keeps one and it is wanted
     */
    record Step(
            long before,
            long after,
            long label,
            @Nullable Set<BinaryRow> partitions,
            Supplier<Map<Bucket, List<DataFileMeta>>> inputs) {}

    private final SourceTable source;

    KeyedPlanner(SourceTable source) {
        this.source = source;
    }

    @Override
    public List<Unit> rowsAt(long snapshot) {
        Map<Bucket, List<DataFileMeta>> buckets = new TreeMap<>(Bucket.ORDER);
        source.stateAt(snapshot, null).values().stream().flatMap(List::stream).forEach(split -> buckets.computeIfAbsent(
                        new Bucket(split.partition(), split.bucket()), bucket -> new ArrayList<>())
                .addAll(split.dataFiles()));
        return units(new Step(0, snapshot, snapshot, null, Map::of), buckets);
    }

    @Override
    public List<Unit> step(long before, long after, List<Commit> commits, boolean net) {
        List<ManifestEntry> touched = commits.stream()
                .flatMap(commit -> commit.files().stream())
                .sorted(Comparator.comparing(KeyedPlanner::bucketOf, Bucket.ORDER))
                .toList();
        Set<BinaryRow> partitions =
                touched.stream().map(ManifestEntry::partition).collect(Collectors.toSet());
        Snapshot last = commits.get(commits.size() - 1).snapshot();
        Step plain = new Step(before, after, last.id(), partitions, Map::of);
        Step replayed = net || last.commitKind() != Snapshot.CommitKind.APPEND
                ? plain
                : new Step(
                        before,
                        after,
                        last.id(),
                        partitions,
                        new LazyField<>(() -> byBucket(source.changelogOf(last)))::get);
        boolean overwrites = commits.stream().anyMatch(Commit::overwrites);
        List<Unit> units = new ArrayList<>();
        for (List<ManifestEntry> files : homesOfKeys(touched)) {
            if (before > 0 && keysMayMove(files, overwrites)) {
                long bytes =
                        Unit.weightOf(files.stream().map(ManifestEntry::file).toList());
                units.addAll(Netting.of(source, units(plain, byBucket(files)), bytes));
            } else {
                units.addAll(units(replayed, byBucket(files)));
            }
        }
        return units;
    }

    /** Groups files so that no key is in two groups. */
    private List<List<ManifestEntry>> homesOfKeys(List<ManifestEntry> files) {
        return source.table().bucketMode() == BucketMode.KEY_DYNAMIC
                ? List.of(files)
                : List.copyOf(files.stream()
                        .collect(Collectors.groupingBy(
                                ManifestEntry::partition, LinkedHashMap::new, Collectors.toList()))
                        .values());
    }

    /** Whether one bucket may have lost a key that another has gained. */
    private boolean keysMayMove(List<ManifestEntry> files, boolean overwrites) {
        return switch (source.table().bucketMode()) {
            case KEY_DYNAMIC ->
                overwrites
                        || files.stream()
                                .anyMatch(file -> file.file().deleteRowCount().orElse(1L) > 0);
            case HASH_DYNAMIC -> overwrites;
            default ->
                files.stream().map(ManifestEntry::totalBuckets).distinct().count() > 1;
        };
    }

    private List<Unit> units(Step step, Map<Bucket, List<DataFileMeta>> buckets) {
        List<Unit> units = new ArrayList<>();
        buckets.forEach((bucket, touched) -> {
            long bytes = Unit.weightOf(touched);
            List<KeySpan> spans = spansOf(touched, bytes / source.range().unitBytes() + 1);
            boolean onlyInserts = step.before() == 0
                    && (source.range().initial() || source.range().type() == StreamType.MIN_DELTA);
            spans.forEach(span -> units.add(new Unit(
                    step.after(),
                    bytes / spans.size(),
                    onlyInserts,
                    () -> new BucketDiff(source, step, bucket, touched, span))));
        });
        return units;
    }

    /** Cuts a bucket's keys into at most so many spans, between the files of its longest sorted runs. */
    private List<KeySpan> spansOf(List<DataFileMeta> files, long wanted) {
        var order = ((KeyValueFileStore) source.table().store()).newKeyComparator();
        List<DataFileMeta> run = wanted == 1
                ? List.of()
                : new IntervalPartition(
                                files.stream()
                                        .sorted(Comparator.comparing(DataFileMeta::fileName))
                                        .toList(),
                                order)
                        .partition().stream()
                                .flatMap(section -> section.stream()
                                        .max(Comparator.comparingInt(
                                                (SortedRun some) -> some.files().size()))
                                        .stream())
                                .flatMap(longest -> longest.files().stream())
                                .toList();
        int count = (int) Math.max(1, Math.min(wanted, run.size()));
        List<KeySpan> spans = new ArrayList<>();
        BinaryRow first = null;
        for (int span = 1; span <= count; span++) {
            BinaryRow end = span == count
                    ? null
                    : run.get((int) ((long) span * run.size() / count)).minKey();
            spans.add(new KeySpan(first, end, order));
            first = end;
        }
        return spans;
    }

    private static Map<Bucket, List<DataFileMeta>> byBucket(List<ManifestEntry> files) {
        return files.stream()
                .collect(Collectors.groupingBy(
                        KeyedPlanner::bucketOf,
                        LinkedHashMap::new,
                        Collectors.mapping(ManifestEntry::file, Collectors.toList())));
    }

    private static Bucket bucketOf(ManifestEntry file) {
        return new Bucket(file.partition(), file.bucket());
    }
}
