package dev.inlet.paimon.change;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.paimon.KeyValue;
import org.apache.paimon.KeyValueFileStore;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.io.KeyValueFileReaderFactory;
import org.apache.paimon.operation.MergeFileSplitRead;
import org.apache.paimon.table.source.DataSplit;
import org.apache.paimon.table.source.DeletionFile;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;

/** Walks two states of a bucket side by side, in key order, over the keys that the touched files may hold. */
final class BucketDiff implements Changes {
    /** The touched files are read for their keys if the bucket had so many times as many rows. */
    private static final int WORTH_A_LOOK = 4;

    private final SourceTable source;
    private final KeyValueFileStore store;
    private final KeyedPlanner.Step step;
    private final KeyedPlanner.Bucket bucket;
    private final KeySpan span;
    private final Comparator<InternalRow> order;
    private final RowBytes rows;
    private final Scratch scratch = new Scratch();
    private final Optional<TouchedKeys> keys;
    private final Side before;
    private final Side after;
    private final Replay replay;

    /** The key's row as the last change has left it, while the key is under way. */
    private @Nullable InternalRow shown;

    private boolean withinKey;

    BucketDiff(
            SourceTable source,
            KeyedPlanner.Step step,
            KeyedPlanner.Bucket bucket,
            List<DataFileMeta> touched,
            KeySpan span) {
        this.source = source;
        this.store = (KeyValueFileStore) source.table().store();
        this.step = step;
        this.bucket = bucket;
        this.span = span;
        this.order = span.order();
        this.rows = new RowBytes(source.table().rowType());
        List<DataSplit> earlier = splitsAt(step.before());
        this.keys = TouchedKeys.none(source.table());
        keys.ifPresent(found -> findKeys(
                touched, earlier.stream().mapToLong(DataSplit::rowCount).sum(), found));
        this.before = new Side(earlier);
        this.after = new Side(splitsAt(step.after()));
        List<DataFileMeta> inputs = step.inputs().get().getOrDefault(bucket, List.of());
        boolean noKeyTwice = touched.size() == 1
                && inputs.stream().mapToLong(DataFileMeta::rowCount).sum()
                        == touched.get(0).rowCount();
        this.replay = new Replay(source, bucket, noKeyTwice ? List.of() : inputs, span, scratch);
    }

    @Override
    public @Nullable RowChange next() {
        while (withinKey || beginKey()) {
            InternalRow previous = shown;
            withinKey = replay.advance();
            shown = withinKey ? replay.row() : after.row();
            if (differ(previous, shown)) {
                return new RowChange(previous, shown, step.label());
            }
        }
        return null;
    }

    private boolean differ(@Nullable InternalRow one, @Nullable InternalRow other) {
        return (one == null || other == null) ? (one != null || other != null) : !rows.areEqual(one, other);
    }

    private boolean beginKey() {
        InternalRow key = least(least(before.nextKey(), after.nextKey()), replay.nextKey());
        if (key == null) {
            return false;
        }
        before.take(key);
        after.take(key);
        shown = before.row();
        replay.begin(key, shown);
        return true;
    }

    private @Nullable InternalRow least(@Nullable InternalRow one, @Nullable InternalRow other) {
        return one == null || (other != null && order.compare(other, one) < 0) ? other : one;
    }

    private List<DataSplit> splitsAt(long snapshot) {
        return source.stateAt(snapshot, step.partitions()).getOrDefault(bucket.partition(), List.of()).stream()
                .filter(split -> split.bucket() == bucket.number())
                .toList();
    }

    private void findKeys(List<DataFileMeta> touched, long rowsBefore, TouchedKeys found) {
        List<DataFileMeta> files = touched.stream().filter(span::overlaps).toList();
        if (files.stream().mapToLong(DataFileMeta::rowCount).sum() * WORTH_A_LOOK > rowsBefore) {
            files.forEach(file -> found.add(
                    span.startsAfter(file.minKey()) ? Objects.requireNonNull(span.first()) : file.minKey(),
                    span.endsBefore(file.maxKey()) ? Objects.requireNonNull(span.end()) : file.maxKey()));
            return;
        }
        KeyValueFileReaderFactory readers = store.newReaderFactoryBuilder()
                .withReadValueType(RowType.of())
                .buildWithoutDeletionVector(bucket.partition(), bucket.number());
        for (DataFileMeta file : files) {
            try (Cursor<KeyValue> records = new Cursor<>(() -> readers.createRecordReader(file), source::pulse)) {
                for (KeyValue record = records.next(); record != null; record = records.next()) {
                    if (span.contains(record.key())) {
                        found.add(record.key(), record.key());
                    }
                }
            }
        }
    }

    @Override
    @SuppressWarnings("try") // All three are closed, whichever throws.
    public void close() {
        try (Scratch files = scratch;
                Cursor<KeyValue> one = before.records;
                Cursor<KeyValue> other = after.records) {
            withinKey = false;
        }
    }

    /** The merged rows of one state. */
    private final class Side {
        private final Cursor<KeyValue> records;
        private @Nullable KeyValue head;
        private boolean taken = true;

        Side(List<DataSplit> splits) {
            List<DataFileMeta> files = new ArrayList<>();
            List<@Nullable DeletionFile> vectors = new ArrayList<>();
            for (DataSplit split : splits) {
                for (int index = 0; index < split.dataFiles().size(); index++) {
                    DataFileMeta file = split.dataFiles().get(index);
                    if (span.overlaps(file) && (keys.isEmpty() || keys.get().overlaps(file.minKey(), file.maxKey()))) {
                        files.add(file);
                        vectors.add(
                                split.deletionFiles().isPresent()
                                        ? split.deletionFiles().get().get(index)
                                        : null);
                    }
                }
            }
            MergeFileSplitRead read = store.newRead().withIOManager(scratch.files());
            keys.flatMap(found -> found.filterFor(files)).ifPresent(read::withFilter);
            this.records = new Cursor<>(
                    () -> read.createMergeReader(bucket.partition(), bucket.number(), files, vectors, false),
                    source::pulse);
        }

        /** Moves on if its row has been taken. Any other key may be merged from only some of its files, so is left out. */
        @Nullable
        InternalRow nextKey() {
            while (taken) {
                head = records.next();
                if (head != null && span.endsBefore(head.key())) {
                    head = null;
                }
                taken = head != null
                        && (span.startsAfter(head.key())
                                || (keys.isPresent() && !keys.get().contains(head.key())));
            }
            return head == null ? null : head.key();
        }

        void take(InternalRow key) {
            taken = head != null && order.compare(head.key(), key) == 0;
        }

        /** The row of the key that was taken, if this state has one. */
        @Nullable
        InternalRow row() {
            return taken && head != null ? head.value() : null;
        }
    }
}
