package dev.inlet.read;

import dev.inlet.paimon.rewrite.RowFilter;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.predicate.Predicate;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.RowType;

/** The rows for which a SQL condition is true. */
public final class SelectedRows implements RowFilter {
    private final RowType table;
    private final Condition condition;

    /** Throws {@link InvalidQuery} if the condition does not fit the columns. */
    public SelectedRows(String where, RowType table) {
        this.table = table;
        this.condition = ConditionParser.parse(where, table);
    }

    @Override
    public RowType columns() {
        Set<DataField> needed = condition.columns().map(Operand.Column::top).collect(Collectors.toSet());
        List<DataField> all = table.getFields();
        return new RowType(
                needed.isEmpty()
                        ? all.subList(0, 1)
                        : all.stream().filter(needed::contains).toList());
    }

    @Override
    public Optional<Predicate> pushdown() {
        return new Pushdown(table).of(condition);
    }

    @Override
    public boolean selects(InternalRow row, RowType type) {
        // A condition can ask of a BLOB only whether it is null.
        return condition.test(column -> Values.get(row, type.getFieldIndex(column.name()), column.type(), blob -> blob))
                == Truth.TRUE;
    }
}
