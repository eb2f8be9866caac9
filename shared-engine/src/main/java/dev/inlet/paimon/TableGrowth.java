package dev.inlet.paimon;

import dev.inlet.paimon.define.Rehearsal;
import dev.inlet.port.CatalogTable;
import dev.inlet.table.InferredTypes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.schema.SchemaChange;
import org.apache.paimon.types.ArrayType;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.MapType;
import org.apache.paimon.types.RowType;

/** Spells what a file has shown of its columns as Paimon's schemas and schema changes, marked as inferred. */
public final class TableGrowth {
    private TableGrowth() {}

    public static Schema newTable(RowType columns, Map<String, String> options) {
        Map<String, String> all = new HashMap<>(options);
        all.putAll(InferredTypes.marks(columns.getFields()));
        return new Schema(columns.getFields(), List.of(), List.of(), all, null);
    }

    /** The changes that make the table as wide as that; none if it is. */
    public static List<SchemaChange> changes(CatalogTable table, RowType wider) {
        RowType current = table.paimon().rowType();
        List<SchemaChange> changes = additions(current, wider);
        if (!changes.isEmpty()) {
            Map<String, String> before = InferredTypes.marks(current.getFields());
            // Paimon numbers the new fields itself.
            RowType after = Rehearsal.alter(table, Map.of(), changes).paimon().rowType();
            InferredTypes.marks(after.getFields()).forEach((key, type) -> {
                if (!type.equals(before.get(key))) {
                    changes.add(SchemaChange.setOption(key, type));
                }
            });
        }
        return changes;
    }

    /** The fields that a wider row type has gained, and the types that it has widened, at any depth. */
    public static List<SchemaChange> additions(RowType current, RowType wider) {
        List<SchemaChange> changes = new ArrayList<>();
        collect(List.of(), current, wider, changes);
        return changes;
    }

    private static void collect(List<String> path, DataType current, DataType wider, List<SchemaChange> changes) {
        if (current instanceof RowType row && wider instanceof RowType widerRow) {
            for (DataField field : widerRow.getFields()) {
                List<String> child = append(path, field.name());
                if (row.containsField(field.name())) {
                    collect(child, row.getField(field.name()).type(), field.type(), changes);
                } else {
                    changes.add(SchemaChange.addColumn(child.toArray(String[]::new), field.type(), null, null));
                }
            }
        } else if (current instanceof ArrayType array && wider instanceof ArrayType widerArray) {
            collect(append(path, "element"), array.getElementType(), widerArray.getElementType(), changes);
        } else if (current instanceof MapType map && wider instanceof MapType widerMap) {
            collect(append(path, "value"), map.getValueType(), widerMap.getValueType(), changes);
        } else if (!current.equalsIgnoreNullable(wider)) {
            changes.add(SchemaChange.updateColumnType(path.toArray(String[]::new), wider, true));
        }
    }

    private static List<String> append(List<String> path, String name) {
        return Stream.concat(path.stream(), Stream.of(name)).toList();
    }
}
