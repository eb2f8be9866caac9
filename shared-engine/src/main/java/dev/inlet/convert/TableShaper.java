package dev.inlet.convert;

import dev.inlet.host.Host;
import dev.inlet.ledger.Load;
import dev.inlet.paimon.TableGrowth;
import dev.inlet.port.CatalogTable;
import dev.inlet.table.InletOptions;
import dev.inlet.table.InvalidTable;
import dev.inlet.table.NewTables;
import java.util.List;
import java.util.Optional;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.schema.SchemaChange;
import org.apache.paimon.types.RowType;

/** Creates a table for a file, or adds the file's new columns to one. The whole file is read first, so a bad one does neither. */
record TableShaper(Host host, Inputs inputs) {

    /** The table, whoever has created it; empty if the file tells nothing of its columns. */
    Optional<CatalogTable> create(int index) {
        Load load = inputs.load(index);
        return inputs.rows(index)
                .infer(InletOptions.of(load.source().options()))
                .map(columns -> {
                    Schema schema = new Schema(
                            columns.getFields(),
                            List.of(),
                            List.of(),
                            NewTables.withDefaults(load.source().options()),
                            null);
                    host.catalog().create(load.table(), schema);
                    return host.catalog().find(load.table()).orElseThrow();
                });
    }

    /** False if the file has no column that the table lacks. */
    boolean widen(int index, CatalogTable table) {
        RowType wider = inputs.rows(index).widen(inputs.target(index, table));
        List<SchemaChange> additions = TableGrowth.additions(table.paimon().rowType(), wider);
        // The schema may be long out of date after a large file. A rival's change is seen in the next round.
        if (!additions.isEmpty() && isCurrent(table)) {
            try {
                host.catalog().alter(table.name(), additions);
            } catch (InvalidTable refusal) {
                if (isCurrent(table)) {
                    throw refusal;
                }
            }
        }
        return !additions.isEmpty();
    }

    private boolean isCurrent(CatalogTable table) {
        return host.catalog()
                .find(table.name())
                .filter(now -> now.incarnation().equals(table.incarnation()) && now.schemaId() == table.schemaId())
                .isPresent();
    }
}
