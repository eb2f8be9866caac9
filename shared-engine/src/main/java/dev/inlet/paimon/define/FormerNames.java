package dev.inlet.paimon.define;

import dev.inlet.port.CatalogTable;
import dev.inlet.table.InferredTypes;
import dev.inlet.table.InletOptions;
import dev.inlet.table.TableName;
import java.io.FileNotFoundException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.paimon.schema.SchemaManager;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.RowType;

/**
 * Learns from a table's earlier schemas what its columns and nested fields were called, whoever has renamed them. It
 * reads each schema once. Safe for many threads.
 */
public final class FormerNames {
    /** How far back a process looks when it first meets a table. */
    private static final int MAX_SCHEMAS = 500;

    private static final int TOP = -1;

    private final Map<TableName, History> histories = new ConcurrentHashMap<>();

    /** A name among the fields of one row: the table's own, or that in the field with this id. */
    private record Name(int parent, String name) {}

    /** @param holders the field that had each name last */
    private record History(String incarnation, long schemaId, Map<Name, Integer> holders, InletOptions options) {}

    /** The table's options, as if a table file had made each of those renames. */
    public InletOptions optionsOf(CatalogTable table) {
        if (table.schemaId() == 0 || !(table.paimon() instanceof FileStoreTable paimon)) {
            return table.options();
        }
        History known = histories.get(table.name());
        boolean continues = known != null
                && known.incarnation().equals(table.incarnation())
                && known.schemaId() <= table.schemaId();
        if (known != null && continues && known.schemaId() == table.schemaId()) {
            return known.options();
        }
        Map<Name, Integer> holders = new HashMap<>(known != null && continues ? known.holders() : Map.of());
        long first = known != null && continues ? known.schemaId() + 1 : 0;
        for (long id = Math.max(first, table.schemaId() - MAX_SCHEMAS); id < table.schemaId(); id++) {
            note(TOP, fieldsOf(paimon, id), holders);
        }
        note(TOP, paimon.rowType().getFields(), holders);
        InletOptions options = withRenames(table, holders);
        histories.put(table.name(), new History(table.incarnation(), table.schemaId(), holders, options));
        return options;
    }

    /** A REST server need not leave its schemas in the table's folder. */
    private static List<DataField> fieldsOf(FileStoreTable table, long schemaId) {
        try {
            return SchemaManager.tryFromPath(
                            table.fileIO(), table.schemaManager().toSchemaPath(schemaId))
                    .fields();
        } catch (FileNotFoundException none) {
            return List.of();
        }
    }

    private static void note(int parent, List<DataField> fields, Map<Name, Integer> holders) {
        for (DataField field : fields) {
            holders.put(new Name(parent, field.name()), field.id());
            note(field.id(), childrenOf(field), holders);
        }
    }

    private static InletOptions withRenames(CatalogTable table, Map<Name, Integer> holders) {
        Map<Integer, List<String>> names = new HashMap<>();
        holders.forEach((name, id) ->
                names.computeIfAbsent(id, none -> new ArrayList<>()).add(name.name()));
        Map<String, String> more = new HashMap<>();
        InletOptions stored = table.options();
        addRenames("", table.paimon().rowType().getFields(), names, stored, more);
        return stored.with(more);
    }

    private static void addRenames(
            String prefix,
            List<DataField> fields,
            Map<Integer, List<String>> names,
            InletOptions stored,
            Map<String, String> more) {
        for (DataField field : fields) {
            String path = prefix + field.name();
            Set<String> former = new LinkedHashSet<>();
            for (String name : names.getOrDefault(field.id(), List.of())) {
                // Other engines leave what a table file said of the column under its old name.
                former.add(name);
                former.addAll(stored.formerNames(prefix + name));
                if (prefix.isEmpty() && stored.from(path).isEmpty()) {
                    stored.from(name).ifPresent(from -> more.put(InletOptions.fromKey(path), from));
                }
            }
            former.remove(field.name());
            if (!former.isEmpty()) {
                more.put(InletOptions.formerNamesKey(path), String.join("\n", former));
            }
            addRenames(path + ".", childrenOf(field), names, stored, more);
        }
    }

    private static List<DataField> childrenOf(DataField field) {
        return InferredTypes.innermost(field.type()) instanceof RowType row ? row.getFields() : List.of();
    }
}
