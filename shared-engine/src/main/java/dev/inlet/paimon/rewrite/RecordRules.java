package dev.inlet.paimon.rewrite;

import dev.inlet.port.CatalogTable;
import dev.inlet.table.MergeRules;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.CoreOptions.MergeEngine;
import org.apache.paimon.types.RowKind;

/** Which records a table's merge engine takes at face value. Asking reads nothing. */
public final class RecordRules {
    private final boolean keyed;
    private final CoreOptions options;
    private final MergeRules engine;

    public RecordRules(CatalogTable table) {
        this.keyed = !table.paimon().primaryKeys().isEmpty();
        this.engine = MergeRules.of(table.paimon());
        this.options = CoreOptions.fromMap(table.paimon().options());
    }

    /** Whether a delete removes its key's row, rather than being ignored, refused or subtracted. */
    public boolean takesDeletes() {
        return engine.removesRow(RowKind.DELETE) && !engine.ignores(RowKind.DELETE);
    }

    /** Whether a statement is best served by a delete record. Under some engines, a later row could build on the deleted one. */
    boolean wantsDeletes() {
        return takesDeletes()
                && (!engine.needsDeletesKept() || options.changelogProducer() != CoreOptions.ChangelogProducer.NONE);
    }

    /** Whether a key's row, written again with these values, becomes its row. */
    boolean takesUpdate(Constants values) {
        if (!keyed || options.sequenceField().stream().anyMatch(values.type()::containsField)) {
            return false;
        }
        boolean fieldByField = options.toMap().keySet().stream()
                .anyMatch(key -> key.startsWith("fields.")
                        && (key.endsWith(".sequence-group") || key.endsWith("aggregate-function")));
        return options.mergeEngine() == MergeEngine.DEDUPLICATE
                || (options.mergeEngine() == MergeEngine.PARTIAL_UPDATE && !fieldByField && !values.hasNull());
    }

    /** Whether an update's old row is to be written too: the changelog is the input, and the engine lets it pass. */
    boolean logsOldRows() {
        return engine.logsInput() && engine.removesRow(RowKind.UPDATE_BEFORE) && !engine.ignores(RowKind.UPDATE_BEFORE);
    }
}
