package dev.inlet.read;

import dev.inlet.decode.Slice;
import dev.inlet.paimon.change.ChangePlan;
import dev.inlet.paimon.change.RowBytes;
import dev.inlet.paimon.change.RowChange;
import dev.inlet.paimon.change.StreamType;
import dev.inlet.paimon.change.Unit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.paimon.data.Blob;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;

/**
 * A range's changes as rows. They are the changes of the selected rows and columns: an update that takes a row out of
 * the selection is a delete, and one that leaves the selected columns as they were is nothing.
 */
public final class ChangeRows {
    /** One row of a stream. It has all the source's columns, and is valid until the next is read. */
    public record Row(ChangeKind kind, InternalRow values, long snapshot) {}

    private static final String CHANGE = "_change";
    private static final String SNAPSHOT = "_snapshot";

    private final ChangePlan plan;
    private final RowType type;
    private final List<DataField> columns;
    private final @Nullable Condition condition;
    private final @Nullable RowBytes narrowed;

    /** Throws {@link InvalidQuery} if the selection does not fit the table. */
    public ChangeRows(ChangePlan plan, Selection selection) {
        this.plan = plan;
        this.type = plan.columns();
        this.columns = selection.columns().isEmpty()
                ? type.getFields()
                : withoutOwn(selection.columns()).stream()
                        .map(name -> byAnyName(row -> Operand.Column.find(row, name)))
                        .map(column -> type.getField(column.id()))
                        .distinct()
                        .toList();
        String where = selection.where();
        this.condition = where == null ? null : byAnyName(row -> ConditionParser.parse(where, row));
        this.narrowed = columns.size() == type.getFieldCount()
                ? null
                : new RowBytes(type, columns.stream().map(DataField::name).toList());
    }

    public List<DataField> columns() {
        return columns;
    }

    /** The name of the column that has a row's kind. */
    public String changeColumn() {
        return unused(CHANGE);
    }

    public String snapshotColumn() {
        return unused(SNAPSHOT);
    }

    /** Gives the selected values, as {@link TableRows} does, and then the kind and the snapshot. */
    public void forEachWhile(BooleanSupplier wanted, BlobValues blobs, Consumer<List<@Nullable Object>> action) {
        try (ChangeCursor rows = open(Optional.empty(), Slice.WHOLE)) {
            for (Row row = rows.next(); row != null && wanted.getAsBoolean(); row = rows.next()) {
                List<@Nullable Object> values = new ArrayList<>(columns.size() + 2);
                blobs.nextRow();
                for (DataField column : columns) {
                    values.add(valueOf(row.values, column, blob -> blobs.of(column.name(), blob)));
                }
                values.add(row.kind.toString());
                values.add(row.snapshot);
                action.accept(values);
            }
        }
    }

    /** At most so many slices of about equal weight. */
    public List<Slice> cut(Optional<Keying> keying, int slices) {
        return ChangeCursor.cut(passes(keying), slices);
    }

    /** With a keying, it gives just the rows that a table with such a key needs, in an order that is right for it. */
    public ChangeCursor open(Optional<Keying> keying, Slice slice) {
        Optional<RowBytes> keys =
                keying.filter(target -> !target.aggregates()).map(target -> new RowBytes(type, target.columns()));
        return new ChangeCursor(passes(keying), slice, change -> rowsOf(change, keys));
    }

    /**
     * Under another key than the source's, one row may take the key that another gives up in the same step. So all of a
     * step's retractions go first, at the price of reading it twice. A row that came and went within the step is left
     * out, or it would be retracted before it is inserted.
     */
    private List<ChangeCursor.Pass> passes(Optional<Keying> keying) {
        if (keying.isEmpty()
                || plan.type() == StreamType.APPEND_ONLY
                || Set.copyOf(keying.get().columns()).equals(Set.copyOf(plan.primaryKey()))) {
            return plan.units().stream()
                    .map(unit -> new ChangeCursor.Pass(unit, kind -> true))
                    .toList();
        }
        return plan.netUnits().stream()
                .collect(Collectors.groupingBy(Unit::step, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .flatMap(step -> Stream.concat(
                        step.stream()
                                .filter(unit -> !unit.onlyInserts())
                                .map(unit -> new ChangeCursor.Pass(unit, ChangeKind::retracts)),
                        step.stream().map(unit -> new ChangeCursor.Pass(unit, kind -> !kind.retracts()))))
                .toList();
    }

    private List<Row> rowsOf(RowChange change, Optional<RowBytes> keys) {
        if (plan.type() == StreamType.APPEND_ONLY && change.before() != null) {
            return List.of();
        }
        InternalRow before = selected(change.before());
        InternalRow after = selected(change.after());
        long snapshot = change.snapshot();
        if (before == null) {
            return after == null ? List.of() : List.of(new Row(ChangeKind.INSERT, after, snapshot));
        }
        if (after == null) {
            return List.of(new Row(ChangeKind.DELETE, before, snapshot));
        }
        if (narrowed != null && narrowed.areEqual(before, after)) {
            return List.of();
        }
        if (keys.isEmpty()) {
            return List.of(
                    new Row(ChangeKind.UPDATE_BEFORE, before, snapshot),
                    new Row(ChangeKind.UPDATE_AFTER, after, snapshot));
        }
        return keys.get().areEqual(before, after)
                ? List.of(new Row(ChangeKind.UPDATE_AFTER, after, snapshot))
                : List.of(new Row(ChangeKind.DELETE, before, snapshot), new Row(ChangeKind.INSERT, after, snapshot));
    }

    private @Nullable InternalRow selected(@Nullable InternalRow row) {
        return row == null
                        || condition == null
                        || condition.test(column -> valueOf(row, column, unread -> unread)) == Truth.TRUE
                ? row
                : null;
    }

    private @Nullable Object valueOf(InternalRow row, DataField column, Function<Blob, @Nullable Object> blobs) {
        return Values.get(row, type.getFieldIndexByFieldId(column.id()), column.type(), blobs);
    }

    /** The stream's own columns are always there, so naming them beside others selects nothing more. */
    private List<String> withoutOwn(List<String> names) {
        List<String> others = names.stream()
                .filter(name -> type.containsField(name) || !(name.equals(CHANGE) || name.equals(SNAPSHOT)))
                .toList();
        return others.isEmpty() ? names : others;
    }

    /** A stream keeps its selection as it was written, so that may name a column which has been renamed since. */
    private <T> T byAnyName(Function<RowType, T> lookUp) {
        try {
            return lookUp.apply(type);
        } catch (InvalidQuery misfit) {
            List<DataField> fields = new ArrayList<>(type.getFields());
            Set<String> seen = new HashSet<>();
            for (DataField former : plan.formerColumns()) {
                if (seen.add(former.name()) && type.containsField(former.id())) {
                    fields.add(type.getField(former.id()).newName(former.name()));
                }
            }
            return lookUp.apply(new RowType(fields));
        }
    }

    /** A table that another stream feeds may have a column of that name already. */
    private String unused(String name) {
        return columns.stream().anyMatch(column -> column.name().equalsIgnoreCase(name)) ? unused("_" + name) : name;
    }
}
