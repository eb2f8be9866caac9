package dev.inlet.define;

import dev.inlet.define.TableChange.Kind;
import dev.inlet.define.TableFile.Column;
import dev.inlet.port.CatalogTable;
import dev.inlet.table.InferredTypes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.paimon.schema.SchemaChange;
import org.apache.paimon.types.ArrayType;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.MapType;
import org.apache.paimon.types.RowType;

/** Plans a column's {@code fields-renamed-from}, which gives the paths of nested fields their former names. */
final class FieldRenames {
    private final Column column;
    private final Alteration plan;
    private int renames;

    private FieldRenames(Column column, Alteration plan) {
        this.column = column;
        this.plan = plan;
    }

    /** Returns the stored column as it is after the renames. */
    static DataField plan(CatalogTable table, DataField stored, Column column, Alteration plan) {
        if (column.fieldsRenamedFrom().isEmpty()) {
            return stored;
        }
        Set<String> paths = new HashSet<>();
        collectPaths("", column.type(), paths);
        column.fieldsRenamedFrom().keySet().stream()
                .filter(path -> !paths.contains(path))
                .findFirst()
                .ifPresent(path -> {
                    throw column.where()
                            .refuse("The type of " + column.name() + " has no field " + path + ". In"
                                    + " fields-renamed-from, write the new path first, as in address.zip: postcode.");
                });
        FieldRenames planner = new FieldRenames(column, plan);
        DataField renamed = stored.newType(planner.rename(List.of(column.name()), "", stored.type(), column.type()));
        // Paimon takes a nested rename for one of the whole column where it rewrites options, and fails on a second.
        if (planner.renames > 1) {
            throw column.where()
                    .refuse("Paimon renames one field of " + column.name()
                            + " at a time. Apply the renames one by one.");
        }
        if (planner.renames == 1 && hasMergeOptions(table, stored.name())) {
            throw column.where()
                    .refuse("Paimon would detach the fields.* options of " + column.name() + " if a field in it were"
                            + " renamed. Add a field of the new name instead.");
        }
        return renamed;
    }

    private static void collectPaths(String prefix, DataType type, Set<String> paths) {
        if (InferredTypes.innermost(type) instanceof RowType row) {
            for (DataField field : row.getFields()) {
                paths.add(prefix + field.name());
                collectPaths(prefix + field.name() + ".", field.type(), paths);
            }
        }
    }

    private static boolean hasMergeOptions(CatalogTable table, String column) {
        Pattern named = Pattern.compile("[.,=]" + Pattern.quote(column) + "([.,]|$)");
        return table.paimon().options().entrySet().stream()
                .anyMatch(option -> option.getKey().startsWith("fields.")
                        && named.matcher(option.getKey() + "=" + option.getValue())
                                .find());
    }

    /** @param steps Paimon's path, which also names the elements and values of collections */
    private DataType rename(List<String> steps, String prefix, DataType stored, DataType wanted) {
        if (stored instanceof ArrayType from && wanted instanceof ArrayType to) {
            return new ArrayType(
                    from.isNullable(),
                    rename(TypePlanner.child(steps, "element"), prefix, from.getElementType(), to.getElementType()));
        }
        if (stored instanceof MapType from && wanted instanceof MapType to) {
            return new MapType(
                    from.isNullable(),
                    from.getKeyType(),
                    rename(TypePlanner.child(steps, "value"), prefix, from.getValueType(), to.getValueType()));
        }
        return stored instanceof RowType from && wanted instanceof RowType to
                ? renameIn(steps, prefix, from, to)
                : stored;
    }

    private RowType renameIn(List<String> steps, String prefix, RowType stored, RowType wanted) {
        List<DataField> fields = new ArrayList<>(stored.getFields());
        for (DataField field : wanted.getFields()) {
            List<String> path = TypePlanner.child(steps, field.name());
            String former = column.fieldsRenamedFrom().get(prefix + field.name());
            int index = stored.getFieldIndex(field.name());
            if (index < 0 && former != null && stored.containsField(former)) {
                index = stored.getFieldIndex(former);
                List<String> before = TypePlanner.child(steps, former);
                plan.change(
                        Kind.RENAME_COLUMN, String.join(".", path), String.join(".", before), String.join(".", path));
                plan.step(SchemaChange.renameColumn(before.toArray(String[]::new), field.name()));
                renames++;
            }
            if (index >= 0) {
                DataField old = fields.get(index);
                fields.set(
                        index,
                        old.newName(field.name())
                                .newType(rename(path, prefix + field.name() + ".", old.type(), field.type())));
            }
        }
        return new RowType(stored.isNullable(), fields);
    }
}
