package dev.inlet.paimon.write;

import dev.inlet.paimon.write.block.Block;
import dev.inlet.paimon.write.block.BlockLoader;
import dev.inlet.paimon.write.block.BlockRow;
import dev.inlet.rows.BadInput;
import dev.inlet.rows.Fault;
import dev.inlet.table.MergeRules;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.IntToLongFunction;
import org.apache.paimon.table.FileStoreTable;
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
    private final MergeRules rules;
    private final @Nullable RowKindFilter filter;
    private final Set<RowKind> accepted = EnumSet.of(RowKind.INSERT, RowKind.UPDATE_AFTER);
    private final int[] kept = new int[BlockLoader.MAX_ROWS];

    RowKinds(FileStoreTable table) {
        this.table = table;
        column = table.coreOptions()
                .rowkindField()
                .map(table.rowType()::getFieldIndex)
                .orElse(-1);
        rules = MergeRules.of(table);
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
                require(kind, i, lines);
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

    private void require(RowKind kind, int row, IntToLongFunction lines) {
        if (accepted.add(kind)) {
            rules.objection(kind).ifPresent(objection -> {
                throw bad(objection.problem(), objection.remedy(), lines.applyAsLong(row));
            });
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
