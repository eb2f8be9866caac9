package dev.inlet.paimon.layout;

import java.util.Optional;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.table.FileStoreTable;

/** Dynamic buckets for a primary key that lacks a partition column, so that a key may turn up in another partition. */
record KeyDynamicLayout(FileStoreTable table) implements TableLayout {
    @Override
    public boolean ordered() {
        return true;
    }

    @Override
    public boolean indexed() {
        return true;
    }

    @Override
    public Optional<String> refusal() {
        CoreOptions options = table.coreOptions();
        return options.mergeEngine() == CoreOptions.MergeEngine.DEDUPLICATE && options.ignoreDelete()
                ? Optional.of("a key that moves to another partition is deleted from its old one, and with"
                        + " ignore-delete it would stay in both. Remove that option, or put every partition column"
                        + " into the primary key.")
                : Optional.empty();
    }

    @Override
    public Routing routing(PartContext context, Buckets buckets) {
        return new KeyRouting(table, context, buckets);
    }
}
