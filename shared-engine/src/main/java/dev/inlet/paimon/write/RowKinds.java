package dev.inlet.paimon.write;

import dev.inlet.paimon.write.block.Block;
import dev.inlet.paimon.write.block.BlockLoader;
import dev.inlet.paimon.write.block.BlockRow;
import dev.inlet.rows.BadInput;
import dev.inlet.rows.Fault;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.IntToLongFunction;
import org.apache.paimon.KeyValue;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.mergetree.compact.MergeFunction;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.PrimaryKeyTableUtils;
import org.apache.paimon.types.RowKind;
import org.apache.paimon.utils.RowKindFilter;
import org.jspecify.annotations.Nullable;

/**
 * Settles the change that each row asks for, before it is routed. A row that comes as an insert takes its kind from the
 * table's {@code rowkind.field}, if there is one.
 */
final class RowKinds {
    private final FileStoreTable table;
    private final int column;
    private final @Nullable RowKindFilter filter;
    private final Set<RowKind> accepted = EnumSet.of(RowKind.INSERT, RowKind.UPDATE_AFTER);
    private final int[] kept = new int[BlockLoader.MAX_ROWS];

    RowKinds(FileStoreTable table) {
        this.table = table;
        column = table.coreOptions()
                .rowkindField()
                .map(table.rowType()::getFieldIndex)
                .orElse(-1);
        filter = RowKindFilter.of(table.coreOptions());
    }

    /**
     * Gives each row its kind, refuses those that the table cannot take, and removes those that it ignores.
     *
     * @return the line of each row that is left, valid until the next call
     */
    IntToLongFunction settle(Block rows, IntToLongFunction lines) {
        if (column < 0 && rows.onlyInserts()) {
            return lines;
        }
        int count = 0;
        for (int i = 0; i < rows.size(); i++) {
            RowKind kind = column < 0 || rows.kind(i) != RowKind.INSERT ? rows.kind(i) : fromField(rows, i, lines);
            if (filter == null || filter.test(kind)) {
                require(kind, rows, i, lines);
                rows.setKind(i, kind);
                kept[count++] = i;
            }
        }
        if (count < rows.size()) {
            rows.retain(kept, count);
        }
        return row -> lines.applyAsLong(kept[row]);
    }

    private RowKind fromField(Block rows, int row, IntToLongFunction lines) {
        String text = rows.column(column).isNull(row)
                ? ""
                : new BlockRow(rows, row).getString(column).toString();
        try {
            return RowKind.fromShortString(text);
        } catch (UnsupportedOperationException e) {
            throw bad("The value is not a kind of change.", "Write +I, -U, +U or -D.", lines.applyAsLong(row));
        }
    }

    private void require(RowKind kind, Block rows, int row, IntToLongFunction lines) {
        if (!accepted.contains(kind) && !canRetract(kind, new BlockRow(rows, row))) {
            throw bad(
                    "The table has no way to take back a row, as " + kind.shortString() + " asks.",
                    "Remove such rows, or set the table's option ignore-delete to true.",
                    lines.applyAsLong(row));
        }
        accepted.add(kind);
    }

    /** Paimon would write a retraction that the merge engine cannot take, and then fail every read of its bucket. */
    private boolean canRetract(RowKind kind, InternalRow row) {
        if (table.primaryKeys().isEmpty()) {
            return false;
        }
        MergeFunction<KeyValue> merge =
                PrimaryKeyTableUtils.createMergeFunctionFactory(table.schema()).create();
        try {
            merge.reset();
            merge.add(new KeyValue().replace(BinaryRow.EMPTY_ROW, 0, RowKind.INSERT, row));
            merge.add(new KeyValue().replace(BinaryRow.EMPTY_ROW, 1, kind, row));
            return true;
        } catch (IllegalArgumentException | UnsupportedOperationException e) {
            return false;
        }
    }

    private BadInput bad(String problem, String remedy, long line) {
        return new BadInput(new Fault(
                problem,
                remedy,
                line,
                column < 0 ? null : table.rowType().getFieldNames().get(column)));
    }
}
