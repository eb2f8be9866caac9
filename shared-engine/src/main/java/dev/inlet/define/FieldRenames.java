package dev.inlet.define;

import dev.inlet.define.TableChange.Kind;
import dev.inlet.define.TableFile.Column;
import dev.inlet.port.CatalogTable;
import dev.inlet.table.InferredTypes;
import dev.inlet.table.InletOptions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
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
    private final List<Rename> renames = new ArrayList<>();

    /** @param within Paimon's path to the field, after the column's name */
    private record Rename(List<String> within, String newName) {
        SchemaChange in(String column) {
            return SchemaChange.renameColumn(
                    Stream.concat(Stream.of(column), within.stream()).toArray(String[]::new), newName);
        }
    }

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
        if (!planner.renames.isEmpty() && hasMergeOptions(table, stored.name())) {
            throw column.where()
                    .refuse("Paimon would detach the fields.* options of " + column.name() + " if a field in it were"
                            + " renamed. Add a field of the new name instead.");
        }
        planner.schedule(stored.name());
        return renamed;
    }

    /** Paimon takes a nested rename for one of the whole column where it rewrites options, and fails on a second. */
    private void schedule(String storedName) {
        for (int i = 0; i < renames.size(); i++) {
            if (i < renames.size() - 1) {
                plan.earlyStep(i, renames.get(i).in(storedName));
            } else {
                plan.step(renames.get(i).in(column.name()));
            }
        }
    }

    /** Keeps the former names, so that files may use them even if the table never did. */
    static void remember(InletOptions stored, Column column, Alteration plan) {
        new TreeMap<>(column.fieldsRenamedFrom()).forEach((field, former) -> {
            String path = column.name() + "." + field;
            List<String> before = stored.formerNames(path);
            if (!before.contains(former)) {
                List<String> after = TypePlanner.child(before, former);
                plan.option(InletOptions.formerNamesKey(path), String.join("\n", after));
                String was = before.isEmpty() ? null : String.join(", ", before);
                plan.change(Kind.CHANGE_RENAMED_FROM, path, was, String.join(", ", after));
            }
        });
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
            if (former != null && wanted.containsField(former)) {
                throw column.where()
                        .refuse("The type of " + column.name() + " still has the field " + prefix + former + ", so a"
                                + " file that uses that name could mean either. Remove it from fields-renamed-from,"
                                + " or from the type.");
            }
            if (former != null && stored.containsField(former)) {
                if (index >= 0) {
                    throw column.where()
                            .refuse(column.name() + " has both " + prefix + former + " and " + prefix + field.name()
                                    + ", so one cannot be renamed to the other. Remove it from fields-renamed-from,"
                                    + " or drop one of them first.");
                }
                index = stored.getFieldIndex(former);
                List<String> before = TypePlanner.child(steps, former);
                plan.change(
                        Kind.RENAME_COLUMN, String.join(".", path), String.join(".", before), String.join(".", path));
                renames.add(new Rename(before.subList(1, before.size()), field.name()));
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
