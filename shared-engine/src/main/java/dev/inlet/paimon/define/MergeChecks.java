package dev.inlet.paimon.define;

import dev.inlet.port.CatalogTable;
import java.util.Optional;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.PrimaryKeyTableUtils;
import org.apache.paimon.table.sink.RowKindGenerator;

/** Finds the options about merging that Paimon takes in a schema, and then fails on or silently does without. */
public final class MergeChecks {
    private MergeChecks() {}

    public static Optional<String> objection(CatalogTable table) {
        FileStoreTable paimon = (FileStoreTable) table.paimon();
        CoreOptions options = paimon.coreOptions();
        boolean merges = options.mergeEngine() != CoreOptions.MergeEngine.DEDUPLICATE
                || !options.sequenceField().isEmpty();
        if (merges && paimon.primaryKeys().isEmpty()) {
            return Optional.of("merge-engine and sequence.field have no effect without a primary key."
                    + " Give the table one, or remove the option.");
        }
        try {
            RowKindGenerator.create(paimon.schema(), options);
            PrimaryKeyTableUtils.createMergeFunctionFactory(paimon.schema()).create();
            return Optional.empty();
        } catch (RuntimeException e) {
            return Optional.of("Paimon could not merge the rows of " + table.name() + ": "
                    + String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
        }
    }
}
