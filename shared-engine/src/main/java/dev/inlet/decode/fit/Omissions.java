package dev.inlet.decode.fit;

import dev.inlet.decode.Target;
import dev.inlet.decode.value.Misfit;
import dev.inlet.decode.value.Scalar;
import dev.inlet.table.BlobColumns;
import dev.inlet.table.InletOption;
import dev.inlet.table.MergeRules;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.RowKind;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a file that lacks a column, where the null in its place would do what the file did not ask for. A record that
 * leaves out what another has means null, so it is refused only where a row needs a value.
 */
final class Omissions {
    private enum Reason {
        /** The fitter lets such a column hold null until it knows the row's kind. */
        NOT_NULL,
        ORDERS_ROWS,
        IN_A_GROUP,
        WOULD_BE_BLANKED
    }

    /** @param group the columns whose values call for this one */
    private record Need(int child, Reason reason, List<Column> group) {}

    private final Layout layout;
    private final ColumnSearch.WholeFile file;
    private final Target target;
    private final TableRow row;
    private final List<Need> needs = new ArrayList<>();
    private final Set<RowKind> keyIsEnough = EnumSet.noneOf(RowKind.class);
    private final Set<RowKind> ignored = EnumSet.noneOf(RowKind.class);
    private @Nullable Set<Integer> lacking;

    Omissions(Layout layout, TableRow row, ColumnSearch.WholeFile file) {
        this.layout = layout;
        this.file = file;
        this.target = layout.target;
        this.row = row;
        MergeRules rules = target.merging().rules();
        Arrays.stream(RowKind.values()).filter(rules::removesRow).forEach(keyIsEnough::add);
        Arrays.stream(RowKind.values()).filter(rules::ignores).forEach(ignored::add);
        for (int child = 0; child < row.children.length; child++) {
            DataField column = target.columns().getFields().get(child);
            Reason reason = reason(column, row.children[child], rules);
            if (reason != null) {
                List<Column> group = rules.groupOf(column.name()).stream()
                        .map(name -> row.children[layout.columns.getFieldIndex(name)])
                        .toList();
                needs.add(new Need(child, reason, group));
            }
        }
    }

    private @Nullable Reason reason(DataField declared, Column column, MergeRules rules) {
        String name = declared.name();
        if (!column.type.isNullable() || name.equals(Layout.RESCUED)) {
            return null;
        }
        if (!declared.type().isNullable()) {
            return Reason.NOT_NULL;
        }
        if (rules.sequenceFields().contains(name)) {
            return Reason.ORDERS_ROWS;
        }
        if (target.options().is(InletOption.OMITTED_COLUMNS, "allow")) {
            return null;
        }
        return !rules.groupOf(name).isEmpty() ? Reason.IN_A_GROUP : rules.blanks(name) ? Reason.WOULD_BE_BLANKED : null;
    }

    /** Checks the rows from {@code start} to {@code end}, whose omitted columns have not been filled yet. */
    void check(int start, int end, Kinds kinds) {
        for (int i = 0; i < needs.size(); i++) {
            Need need = needs.get(i);
            Column column = row.children[need.child()];
            boolean omitted = column.size < end && row.fillers[need.child()] == null;
            if (omitted || need.reason() == Reason.NOT_NULL || need.reason() == Reason.ORDERS_ROWS) {
                for (int at = start; at < end; at++) {
                    if (!ignored.contains(kinds.of(at))) {
                        check(need, at, kinds.of(at), omitted);
                    }
                }
            }
        }
    }

    private void check(Need need, int at, RowKind kind, boolean omitted) {
        Column column = row.children[need.child()];
        boolean wholeFile = row.neverSupplies(need.child());
        if (need.reason() == Reason.NOT_NULL) {
            if (!keyIsEnough.contains(kind) && (omitted || isNull(need.child(), at))) {
                throw (omitted ? Misfits.missing(wholeFile) : Misfits.isNull()).in(column.place.name());
            }
        } else if (!omitted) {
            if (kind.isRetract() && isNull(need.child(), at)) {
                throw explain(need, "The delete has no value in this column").in(column.place.name());
            }
        } else if (!row.hasSource(need.child(), at)) {
            if (need.reason() == Reason.ORDERS_ROWS && !wholeFile) {
                throw explain(need, "The record lacks this field").in(column.place.name());
            }
            if (need.reason() == Reason.ORDERS_ROWS || (matters(need, at, kind) && fileLacks(need.child()))) {
                throw explain(need, "The file lacks this column").ofWholeFile().in(column.place.name());
            }
        }
    }

    private boolean fileLacks(int child) {
        if (row.hasHeader) {
            return row.neverSupplies(child);
        }
        if (lacking == null) {
            lacking = file.lacks(new ColumnSearch(
                    layout,
                    needs.stream()
                            .filter(need ->
                                    need.reason() == Reason.IN_A_GROUP || need.reason() == Reason.WOULD_BE_BLANKED)
                            .map(Need::child)
                            .filter(other -> row.fillers[other] == null && isExpected(other))
                            .toList()));
        }
        return lacking.contains(layout.columns.getFields().get(child).id());
    }

    private boolean isNull(int child, int at) {
        Column column = row.children[child];
        Constant filler = row.fillers[child];
        return at < column.size ? column.isNull(at) : filler != null && filler.value().kind == Scalar.Kind.NULL;
    }

    private boolean matters(Need need, int at, RowKind kind) {
        boolean touched = need.reason() != Reason.IN_A_GROUP
                || need.group().stream().anyMatch(other -> at < other.size && !other.isNull(at));
        return kind.isAdd() && touched && isExpected(need.child());
    }

    private boolean isExpected(int child) {
        return target.options().is(InletOption.OMITTED_COLUMNS, "fail")
                || target.merging().isOriginal().test(row.children[child].place.name());
    }

    private Misfit explain(Need need, String lack) {
        String nullIsMeant = "If null is meant, set inlet.omitted-columns to allow.";
        return switch (need.reason()) {
            case ORDERS_ROWS ->
                new Misfit(
                        lack + ", which is the table's sequence.field. Without it a row loses to the stored one.",
                        "Supply it.");
            case IN_A_GROUP ->
                new Misfit(
                        lack + ", but has others of its sequence group, which is merged as a whole.",
                        "Supply all of the group or none of it.");
            default ->
                new Misfit(
                        lack + ", so loading it would replace stored values with null.",
                        BlobColumns.in(target.columns()).isEmpty()
                                ? "Supply it, or give the column a default. " + nullIsMeant
                                        + " To keep stored values, use a table with merge-engine: partial-update."
                                : "Supply it: a row is replaced whole, with its BLOBs. " + nullIsMeant);
        };
    }
}
