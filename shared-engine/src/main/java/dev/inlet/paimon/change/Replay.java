package dev.inlet.paimon.change;

import java.util.List;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.KeyValue;
import org.apache.paimon.KeyValueFileStore;
import org.apache.paimon.KeyValueSerializer;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.io.KeyValueFileReaderFactory;
import org.apache.paimon.mergetree.compact.MergeFunction;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.PrimaryKeyTableUtils;
import org.apache.paimon.types.RowKind;
import org.apache.paimon.types.RowType;
import org.apache.paimon.utils.OffsetRow;
import org.apache.paimon.utils.UserDefinedSeqComparator;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a key has had within one snapshot, before its last. They come from merging the snapshot's input
 * changelog, a record at a time, into the row that the key had before.
 */
final class Replay {
    private final KeySpan span;
    private final RowType keyType;
    private final RowType valueType;
    private final RowBytes rows;
    private final MergeFunction<KeyValue> merge;
    private final @Nullable UserDefinedSeqComparator userOrder;
    private final KeyValueSerializer serializer;
    private final SourceTable source;
    private final KeyedPlanner.Bucket bucket;
    private final Scratch scratch;
    private List<DataFileMeta> unread;
    private Scratch.@Nullable Sorter sorted;
    private @Nullable KeyValue head;
    private @Nullable KeyValue state;
    private boolean headIsOfKey;

    Replay(
            SourceTable source,
            KeyedPlanner.Bucket bucket,
            List<DataFileMeta> changelog,
            KeySpan span,
            Scratch scratch) {
        FileStoreTable table = source.table();
        CoreOptions options = table.coreOptions();
        this.source = source;
        this.bucket = bucket;
        this.unread = changelog;
        this.span = span;
        this.scratch = scratch;
        this.keyType = PrimaryKeyTableUtils.addKeyNamePrefix(table.schema().logicalTrimmedPrimaryKeysType());
        this.valueType = table.rowType();
        this.rows = new RowBytes(valueType);
        this.merge =
                PrimaryKeyTableUtils.createMergeFunctionFactory(table.schema()).create();
        this.userOrder = UserDefinedSeqComparator.create(valueType, options);
        this.serializer = new KeyValueSerializer(keyType, valueType);
    }

    /** The least key that has records left. */
    @Nullable
    InternalRow nextKey() {
        if (!unread.isEmpty()) {
            sorted = sort(unread);
            unread = List.of();
            head = take();
        }
        return head == null ? null : head.key();
    }

    void begin(InternalRow key, @Nullable InternalRow before) {
        headIsOfKey = head != null && span.order().compare(head.key(), key) == 0;
        state = headIsOfKey && before != null
                ? new KeyValue().replace(key, Long.MIN_VALUE, RowKind.INSERT, before)
                : null;
    }

    /** Moves to the key's next row. False if that would be its last, which the table itself has. */
    boolean advance() {
        while (headIsOfKey && head != null) {
            KeyValue record = head;
            head = take();
            headIsOfKey = head != null && span.order().compare(head.key(), record.key()) == 0;
            if (headIsOfKey) {
                apply(record);
                // The first half of an update is no state of its own.
                if (record.valueKind() != RowKind.UPDATE_BEFORE) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Null if the key is deleted. */
    @Nullable
    InternalRow row() {
        return state != null && state.isAdd() ? state.value() : null;
    }

    private void apply(KeyValue record) {
        if (state == null) {
            state = record;
            return;
        }
        boolean late = userOrder != null && userOrder.compare(record.value(), state.value()) < 0;
        merge.reset();
        merge.add(late ? record : state);
        merge.add(late ? state : record);
        KeyValue merged = merge.getResult();
        if (merged != null) {
            state = new KeyValue()
                    .replace(
                            record.key(),
                            record.sequenceNumber(),
                            merged.valueKind(),
                            rows.row(rows.of(merged.value())));
        }
    }

    /** By key and then by sequence number, which is the next field of a stored record. */
    private Scratch.Sorter sort(List<DataFileMeta> files) {
        Scratch.Sorter sorter = scratch.sorter(KeyValue.schema(keyType, valueType), keyType.getFieldCount() + 1);
        KeyValueFileReaderFactory readers = ((KeyValueFileStore) source.table().store())
                .newReaderFactoryBuilder()
                .buildWithoutDeletionVector(bucket.partition(), bucket.number());
        for (DataFileMeta file : files) {
            try (Cursor<KeyValue> records = new Cursor<>(() -> readers.createRecordReader(file), source::pulse)) {
                for (KeyValue record = records.next(); record != null; record = records.next()) {
                    if (span.contains(record.key())) {
                        sorter.add(serializer.toRow(record));
                    }
                }
            }
        }
        return sorter;
    }

    /** A record of its own, where the serializer would give the same one again and again. */
    private @Nullable KeyValue take() {
        BinaryRow row = sorted == null ? null : sorted.next();
        if (row == null) {
            return null;
        }
        int keys = keyType.getFieldCount();
        return new KeyValue()
                .replace(
                        new OffsetRow(keys, 0).replace(row),
                        row.getLong(keys),
                        RowKind.fromByteValue(row.getByte(keys + 1)),
                        new OffsetRow(valueType.getFieldCount(), keys + 2).replace(row));
    }
}
