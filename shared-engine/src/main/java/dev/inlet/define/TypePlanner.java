package dev.inlet.define;

import dev.inlet.define.TableChange.Kind;
import dev.inlet.port.CatalogTable;
import dev.inlet.read.TableRows;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.paimon.schema.SchemaChange;
import org.apache.paimon.types.ArrayType;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.MapType;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;

/** Plans the changes inside one column's type, at any depth, and refuses those that the stored rows would not survive. */
final class TypePlanner {
    private final CatalogTable table;
    private final Alteration plan;
    private final Where where;
    private final boolean allowDrop;
    private final boolean hasRows;

    TypePlanner(CatalogTable table, boolean hasRows, Alteration plan, Where where, boolean allowDrop) {
        this.table = table;
        this.hasRows = hasRows;
        this.plan = plan;
        this.where = where;
        this.allowDrop = allowDrop;
    }

    /** Adds a column, or a field of a nested row, at the end. */
    void add(List<String> path, DataType type, @Nullable String comment) {
        if (!type.isNullable() && hasRows) {
            throw where.refuse("The new column " + name(path) + " cannot be NOT NULL: the rows that " + table.name()
                    + " has would hold null there, even with a default. Remove NOT NULL.");
        }
        plan.change(Kind.ADD_COLUMN, name(path), null, TypeText.of(type));
        plan.step(SchemaChange.addColumn(array(path), type.copy(true), comment, null));
        if (!type.isNullable()) {
            plan.step(SchemaChange.updateColumnNullability(array(path), false));
        }
    }

    /** Changes a column, which the table may still have under another name. */
    void change(String name, DataField stored, DataType wanted) {
        if (stored.type().isNullable() && !wanted.isNullable() && hasRows) {
            requireNoNulls(name, stored.name());
        }
        change(List.of(name), stored.type(), wanted);
    }

    private void change(List<String> path, DataType from, DataType to) {
        boolean retyped = false;
        if (from instanceof RowType stored && to instanceof RowType wanted) {
            changeFields(path, stored, wanted);
        } else if (from instanceof ArrayType stored && to instanceof ArrayType wanted) {
            change(child(path, "element"), stored.getElementType(), wanted.getElementType());
        } else if (from instanceof MapType stored
                && to instanceof MapType wanted
                && TypeText.of(stored.getKeyType()).equals(TypeText.of(wanted.getKeyType()))) {
            change(child(path, "value"), stored.getValueType(), wanted.getValueType());
        } else if (!TypeText.of(from.copy(true)).equals(TypeText.of(to.copy(true)))) {
            retype(path, from, to);
            retyped = true;
        }
        boolean nullsDiffer = from.isNullable() != to.isNullable();
        if (nullsDiffer) {
            if (!to.isNullable() && hasRows && path.size() > 1) {
                throw where.refuse(name(path) + " cannot become NOT NULL, as stored rows may hold null there."
                        + " Remove NOT NULL.");
            }
            plan.step(SchemaChange.updateColumnNullability(array(path), to.isNullable()));
        }
        if (retyped || nullsDiffer) {
            plan.change(Kind.CHANGE_TYPE, name(path), TypeText.of(from), TypeText.of(to));
        }
    }

    private void retype(List<String> path, DataType from, DataType to) {
        if (hasRows && !Widening.keepsEveryValue(from, to)) {
            throw where.refuse("Changing " + name(path) + " from " + TypeText.of(from) + " to " + TypeText.of(to)
                    + " could lose or alter stored values. Keep the type, add a column of the new type beside it, or"
                    + " load the rows into a new table.");
        }
        plan.step(SchemaChange.updateColumnType(array(path), to, true));
    }

    private void requireNoNulls(String name, String storedName) {
        if (TableRows.hasNull(table, storedName)) {
            throw where.refuse(name + " cannot become NOT NULL, as rows of " + table.name()
                    + " hold null there. Remove NOT NULL, or replace those rows first.");
        }
        // The files of such a table also hold replaced and deleted rows, which a read does not show.
        if (!table.paimon().primaryKeys().isEmpty()
                && !"false".equals(table.paimon().options().get(Tables.NOT_NULL_GUARD))) {
            throw where.refuse(name + " cannot become NOT NULL, as replaced rows in the files of " + table.name()
                    + " may hold null there. If you know that none does, first apply the option "
                    + Tables.NOT_NULL_GUARD + ": false.");
        }
    }

    private void changeFields(List<String> path, RowType stored, RowType wanted) {
        for (DataField field : wanted.getFields()) {
            List<String> fieldPath = child(path, field.name());
            if (!stored.containsField(field.name())) {
                add(fieldPath, field.type(), field.description());
                continue;
            }
            DataField old = stored.getField(field.name());
            change(fieldPath, old.type(), field.type());
            if (!Objects.equals(old.description(), field.description())) {
                plan.change(Kind.CHANGE_COMMENT, name(fieldPath), old.description(), field.description());
                plan.step(SchemaChange.updateColumnComment(array(fieldPath), field.description()));
            }
        }
        for (DataField field : stored.getFields()) {
            if (!wanted.containsField(field.name())) {
                leftOut(child(path, field.name()), field.type());
            }
        }
    }

    /** Drops a column or field that the file leaves out, if it may. Tells whether it did. */
    boolean leftOut(List<String> path, DataType type) {
        if (allowDrop) {
            plan.change(Kind.DROP_COLUMN, name(path), TypeText.of(type), null);
            plan.step(SchemaChange.dropColumn(array(path)));
        } else {
            plan.note("Keeping the column " + name(path) + ", which the file leaves out. --allow-drop drops it.");
        }
        return allowDrop;
    }

    static List<String> child(List<String> path, String name) {
        List<String> child = new ArrayList<>(path);
        child.add(name);
        return child;
    }

    private static String name(List<String> path) {
        return String.join(".", path);
    }

    private static String[] array(List<String> path) {
        return path.toArray(String[]::new);
    }
}
