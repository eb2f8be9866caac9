package dev.inlet.paimon.change;

import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;

/**
 * Cancels the rows that some files lose against those that others gain, where no order brings the two together: a
 * rewritten append table, or keys that change their bucket. It sorts them by key, or without one by all their values,
 * and then sorts what is left back into the order in which it came.
 */
final class Netting implements Changes {
    /** Every shard reads all the files, so more of them would save less disk than they cost time. */
    private static final int MAX_SHARDS = 8;

    /** Hash, identity and position, by which it is sorted; snapshot; whether it is gained; the row, if it has a key. */
    private static final RowType ENTRY = RowType.of(
            DataTypes.INT(),
            DataTypes.BYTES(),
            DataTypes.BIGINT(),
            DataTypes.BIGINT(),
            DataTypes.BOOLEAN(),
            DataTypes.BYTES());

    /** Position, by which it is sorted; snapshot; how many times; the row before; the row after. */
    private static final RowType RESULT = RowType.of(
            DataTypes.BIGINT(), DataTypes.BIGINT(), DataTypes.BIGINT(), DataTypes.BYTES(), DataTypes.BYTES());

    private final SourceTable source;
    private final RowBytes rows;
    private final @Nullable RowBytes keys;
    private final int shard;
    private final int shards;
    private final Scratch scratch = new Scratch();
    private final List<Unit> inputs;
    private Scratch.@Nullable Sorter results;
    private @Nullable RowChange current;
    private long repeats;
    private long position;

    private Netting(SourceTable source, List<Unit> inputs, int shard, int shards) {
        List<String> primaryKey = source.table().primaryKeys();
        this.source = source;
        this.rows = new RowBytes(source.table().rowType());
        this.keys = primaryKey.isEmpty() ? null : new RowBytes(source.table().rowType(), primaryKey);
        this.inputs = inputs;
        this.shard = shard;
        this.shards = shards;
    }

    /** The units that give the net of these, which are of one step. */
    static List<Unit> of(SourceTable source, List<Unit> inputs, long bytes) {
        int shards = (int) Math.min(MAX_SHARDS, bytes / source.range().unitBytes() + 1);
        long weight = inputs.stream().mapToLong(Unit::weight).sum() / shards;
        return IntStream.range(0, shards)
                .<Supplier<Changes>>mapToObj(shard -> () -> new Netting(source, inputs, shard, shards))
                .map(reader -> new Unit(inputs.get(0).step(), weight, false, reader))
                .toList();
    }

    @Override
    public @Nullable RowChange next() {
        if (results == null) {
            results = net(gather());
        }
        if (repeats == 0) {
            BinaryRow result = results.next();
            if (result == null) {
                return null;
            }
            current = new RowChange(rowAt(result, 3), rowAt(result, 4), result.getLong(1));
            repeats = result.getLong(2);
        }
        repeats--;
        return current;
    }

    private Scratch.Sorter gather() {
        Scratch.Sorter entries = scratch.sorter(ENTRY, 3);
        for (Unit input : inputs) {
            try (Changes changes = input.reader().get()) {
                for (RowChange change = changes.next(); change != null; change = changes.next()) {
                    enter(change.before(), change.snapshot(), false, entries);
                    enter(change.after(), change.snapshot(), true, entries);
                }
            }
        }
        return entries;
    }

    private void enter(@Nullable InternalRow row, long snapshot, boolean gained, Scratch.Sorter entries) {
        if (row == null) {
            return;
        }
        byte[] identity = (keys == null ? rows : keys).of(row);
        int hash = rows.row(identity).hashCode();
        if (Math.floorMod(hash, shards) == shard) {
            entries.add(
                    GenericRow.of(hash, identity, position++, snapshot, gained, keys == null ? null : rows.of(row)));
        }
    }

    private Scratch.Sorter net(Scratch.Sorter entries) {
        Scratch.Sorter left = scratch.sorter(RESULT, 1);
        BinaryRow entry = entries.next();
        while (entry != null) {
            byte[] identity = entry.getBinary(1);
            BinaryRow lost = null;
            BinaryRow gained = null;
            long balance = 0;
            for (; entry != null && Arrays.equals(identity, entry.getBinary(1)); entry = entries.next()) {
                source.pulse();
                if (entry.getBoolean(4)) {
                    gained = entry;
                    balance++;
                } else {
                    lost = entry;
                    balance--;
                }
            }
            keep(balance > 0 ? null : lost, balance < 0 ? null : gained, Math.max(1, Math.abs(balance)), left);
        }
        entries.clear();
        return left;
    }

    private void keep(@Nullable BinaryRow lost, @Nullable BinaryRow gained, long times, Scratch.Sorter left) {
        byte[] before = lost == null ? null : lost.getBinary(keys == null ? 1 : 5);
        byte[] after = gained == null ? null : gained.getBinary(keys == null ? 1 : 5);
        BinaryRow last = gained == null ? lost : gained;
        if (last != null && !Arrays.equals(before, after)) {
            left.add(GenericRow.of(last.getLong(2), last.getLong(3), times, before, after));
        }
    }

    private @Nullable InternalRow rowAt(BinaryRow result, int field) {
        return result.isNullAt(field) ? null : rows.row(result.getBinary(field));
    }

    @Override
    public void close() {
        scratch.close();
    }
}
