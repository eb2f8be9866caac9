package dev.inlet.paimon.rewrite;

import dev.inlet.paimon.layout.BucketId;
import dev.inlet.paimon.write.PartitionCheck;
import dev.inlet.rows.BadInput;
import dev.inlet.rows.Fault;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.data.serializer.InternalRowSerializer;
import org.apache.paimon.io.CompactIncrement;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.io.DataIncrement;
import org.apache.paimon.manifest.ManifestEntry;
import org.apache.paimon.table.BucketMode;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.sink.CommitMessage;
import org.apache.paimon.table.sink.CommitMessageImpl;
import org.apache.paimon.table.source.InnerTableRead;
import org.apache.paimon.table.source.snapshot.SnapshotReader;
import org.apache.paimon.types.RowKind;
import org.apache.paimon.types.RowType;

/** Carries out a statement on one snapshot. Files without a selected row are left as they are. */
public final class Editing implements Rewrite {
    /** Their descriptions are held in memory, by each part and by the commit. */
    private static final int MAX_FILES = 100_000;

    private final Edit edit;
    private final FileStoreTable table;
    private final long snapshot;
    private final long firstSequence;
    private final Runnable pulse;
    private final SectionFiles files;

    /** {@code pulse} is called at every read and write. */
    public Editing(Edit edit, long snapshot, long firstSequence, long memoryBytes, Runnable pulse) {
        this.edit = edit;
        this.table = edit.table;
        this.snapshot = snapshot;
        this.firstSequence = firstSequence;
        this.pulse = pulse;
        this.files = new SectionFiles(edit.source, snapshot, memoryBytes, pulse);
    }

    /** Level 0 counts too, so the statement sees the loads before it even where readers do not yet. */
    @Override
    public List<CommitMessage> plan() {
        if (snapshot == 0) {
            return List.of();
        }
        requireNonePostponed();
        // Manifests still name the postponed files of old, whose bucket count Paimon's filter cannot take.
        SnapshotReader filtered = scan().onlyReadRealBuckets();
        edit.filter.pushdown().ifPresent(filtered::withFilter);
        Map<BucketId, List<ManifestEntry>> buckets = byBucket(filtered, bucket -> true);
        Set<String> candidates = buckets.values().stream()
                .flatMap(List::stream)
                .map(ManifestEntry::fileName)
                .collect(Collectors.toSet());
        if (!table.primaryKeys().isEmpty() && !buckets.isEmpty()) {
            // A file that the filter has skipped may still share other keys with one that it has not.
            List<BinaryRow> partitions = buckets.keySet().stream()
                    .map(BucketId::partition)
                    .distinct()
                    .toList();
            buckets = byBucket(scan().withPartitionFilter(partitions), buckets::containsKey);
        }
        return buckets.values().stream()
                .flatMap(entries -> Sections.of(
                        table,
                        bucketOf(entries.get(0)),
                        entries.stream().map(ManifestEntry::file).toList()))
                .filter(task -> Sections.inputsOf(task).stream()
                        .map(DataFileMeta::fileName)
                        .anyMatch(candidates::contains))
                .toList();
    }

    private SnapshotReader scan() {
        return table.newSnapshotReader().withSnapshot(snapshot).dropStats();
    }

    private void requireNonePostponed() {
        if (table.bucketMode() == BucketMode.POSTPONE_MODE
                && scan().withBucketFilter(bucket -> bucket < 0)
                        .readFileIterator()
                        .hasNext()) {
            throw new BadInput(Fault.ofFile(
                    "The table has postponed rows that are in no bucket yet, and the statement would miss them.",
                    "Run \"inlet compact\", then \"inlet retry\"."));
        }
    }

    private Map<BucketId, List<ManifestEntry>> byBucket(SnapshotReader scan, Predicate<BucketId> wanted) {
        Map<BucketId, List<ManifestEntry>> buckets = new LinkedHashMap<>();
        int count = 0;
        for (Iterator<ManifestEntry> entries = scan.readFileIterator(); entries.hasNext(); pulse.run()) {
            ManifestEntry entry = entries.next();
            BucketId bucket = new BucketId(entry.partition(), entry.bucket());
            if (!wanted.test(bucket)) {
                continue;
            }
            if (++count > MAX_FILES) {
                throw new BadInput(Fault.ofFile(
                        String.format(
                                Locale.ROOT, "The statement would have to read more than %,d data files.", MAX_FILES),
                        "Narrow its condition to some partitions, or compact the table first."));
            }
            buckets.computeIfAbsent(bucket, id -> new ArrayList<>()).add(entry);
        }
        return buckets;
    }

    private static CommitMessage bucketOf(ManifestEntry entry) {
        return new CommitMessageImpl(
                entry.partition(),
                entry.bucket(),
                entry.totalBuckets(),
                DataIncrement.emptyIncrement(),
                CompactIncrement.emptyIncrement());
    }

    @Override
    public Done run(CommitMessage task) {
        return files.guarded(() -> {
            if (edit.addsRecords) {
                return addRecords(task);
            }
            return selectsAny(task) ? replaceFiles(task) : new Done(List.of(), 0);
        });
    }

    private InnerTableRead filteredRead() {
        InnerTableRead read = files.newRead();
        return edit.filter.pushdown().map(read::withFilter).orElse(read);
    }

    private boolean selectsAny(CommitMessage task) throws IOException {
        RowType type = edit.filter.columns();
        AtomicBoolean found = new AtomicBoolean();
        files.read(task, filteredRead().withReadType(type), row -> {
            found.set(edit.filter.selects(row, type));
            return !found.get();
        });
        return found.get();
    }

    /** A record carries its whole row, so it ties on {@code sequence.field}, and wins by its sequence number. */
    private Done addRecords(CommitMessage task) throws Exception {
        RowType type = table.rowType();
        UnaryOperator<InternalRow> update = edit.values.setIn(type);
        boolean logsOldRows = new RecordRules(edit.source).logsOldRows();
        AtomicLong rows = new AtomicLong();
        try (SectionFiles.Writer writer = files.writer(task.partition(), task.bucket(), sequenceAbove(task))) {
            files.read(task, filteredRead(), row -> {
                if (edit.filter.selects(row, type)) {
                    rows.incrementAndGet();
                    if (edit.deletes() || logsOldRows) {
                        writer.add(row, edit.deletes() ? RowKind.DELETE : RowKind.UPDATE_BEFORE);
                    }
                    if (!edit.deletes()) {
                        writer.add(update.apply(row), RowKind.UPDATE_AFTER);
                    }
                }
                return true;
            });
            return new Done(rows.get() == 0 ? List.of() : List.of(Sections.in(task, writer.finish())), rows.get());
        }
    }

    private Done replaceFiles(CommitMessage task) throws Exception {
        RowType type = table.rowType();
        List<DataFileMeta> inputs = Sections.inputsOf(task);
        // An append table's files are read in the order of their numbers, so the new one takes the old one's place.
        long sequence = table.primaryKeys().isEmpty() ? inputs.get(0).minSequenceNumber() : sequenceAbove(task);
        UnaryOperator<InternalRow> update = edit.values.setIn(type);
        BinaryRow destination = destinationOf(task.partition());
        boolean moves = !destination.equals(task.partition());
        AtomicLong rows = new AtomicLong();
        try (SectionFiles.Writer kept = files.writer(task.partition(), task.bucket(), sequence);
                SectionFiles.Writer moved = moves ? files.writer(destination, task.bucket(), sequence) : null) {
            files.read(task, files.newRead(), row -> {
                if (!edit.filter.selects(row, type)) {
                    kept.add(row, RowKind.INSERT);
                    return true;
                }
                rows.incrementAndGet();
                if (!edit.deletes()) {
                    (moved == null ? kept : moved).add(update.apply(row), RowKind.INSERT);
                }
                return true;
            });
            List<CommitMessage> messages = new ArrayList<>();
            messages.add(Sections.in(
                    task, new DataIncrement(files.atTopLevel(kept.finish().newFiles()), inputs, List.of())));
            if (moved != null) {
                messages.add(new CommitMessageImpl(
                        destination,
                        task.bucket(),
                        task.totalBuckets(),
                        moved.finish(),
                        CompactIncrement.emptyIncrement()));
            }
            return new Done(messages, rows.get());
        }
    }

    /** The partition in which the updated rows of this one end up. */
    private BinaryRow destinationOf(BinaryRow partition) {
        if (!edit.movesRows()) {
            return partition;
        }
        RowType type = table.schema().logicalPartitionType();
        BinaryRow destination = new InternalRowSerializer(type)
                .toBinaryRow(edit.values.setIn(type).apply(partition))
                .copy();
        try {
            new PartitionCheck(table).require(destination, 0);
        } catch (BadInput bad) {
            Fault fault = bad.fault();
            throw new BadInput(new Fault(fault.problem(), fault.remedy(), null, fault.column()));
        }
        return destination;
    }

    /** Tasks share no key, so all may use the same numbers. Another engine's may lie above the batch's. */
    private long sequenceAbove(CommitMessage task) {
        return Sections.inputsOf(task).stream()
                .mapToLong(file -> file.maxSequenceNumber() + 1)
                .reduce(firstSequence, Math::max);
    }
}
