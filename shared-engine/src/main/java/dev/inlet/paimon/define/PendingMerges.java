package dev.inlet.paimon.define;

import dev.inlet.port.CatalogTable;
import java.util.List;
import java.util.Optional;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.RowType;

/** Paimon merges a key's stored records by the table's present options, so a change of those reaches into the past. */
public final class PendingMerges {
    private PendingMerges() {}

    /** The option whose change could bring back deleted or replaced values, until the table is fully compacted. */
    public static Optional<String> upsetBy(CatalogTable before, CatalogTable after) {
        FileStoreTable table = (FileStoreTable) before.paimon();
        if (table.primaryKeys().isEmpty()) {
            return Optional.empty();
        }
        return changedOption(table, (FileStoreTable) after.paimon())
                .filter(option -> table.newSnapshotReader().dropStats().read().dataSplits().stream()
                        .anyMatch(split -> split.dataFiles().size() > 1 && !split.rawConvertible()));
    }

    private static Optional<String> changedOption(FileStoreTable before, FileStoreTable after) {
        CoreOptions old = before.coreOptions();
        CoreOptions now = after.coreOptions();
        if (!sequenceIds(before).equals(sequenceIds(after))) {
            return Optional.of(CoreOptions.SEQUENCE_FIELD.key());
        }
        if (old.sequenceFieldSortOrderIsAscending() != now.sequenceFieldSortOrderIsAscending()) {
            return Optional.of(CoreOptions.SEQUENCE_FIELD_SORT_ORDER.key());
        }
        if (old.ignoreDelete() != now.ignoreDelete()) {
            return Optional.of(CoreOptions.IGNORE_DELETE.key());
        }
        RowType stored = before.rowType();
        return after.rowType().getFields().stream()
                .filter(column -> stored.containsField(column.id())
                        && !functionOf(stored.getField(column.id()), old).equals(functionOf(column, now)))
                .map(column -> "the aggregate function of " + column.name())
                .findFirst();
    }

    /** By id, since a renamed column orders rows as it did. */
    private static List<Integer> sequenceIds(FileStoreTable table) {
        return table.coreOptions().sequenceField().stream()
                .map(name -> table.rowType().getField(name).id())
                .toList();
    }

    private static Optional<String> functionOf(DataField column, CoreOptions options) {
        return Optional.ofNullable(options.fieldAggFunc(column.name()))
                .or(() -> Optional.ofNullable(options.fieldsDefaultFunc()));
    }
}
