package dev.inlet.convert;

import dev.inlet.admit.JobFile;
import dev.inlet.ledger.Batch;
import dev.inlet.ledger.Origin;
import dev.inlet.ledger.Source;
import dev.inlet.mode.Effect;
import dev.inlet.port.CatalogTable;
import dev.inlet.rows.Fault;
import java.util.Optional;

/** What fails a batch's loads before any row is read. */
final class Objections {
    private Objections() {}

    /** Takes no table if it is still to be created. */
    static Optional<Fault> to(Batch batch, Optional<CatalogTable> table) {
        Source source = batch.loads().get(0).source();
        Effect effect = batch.change().effect();
        if (source.origin() instanceof Origin.BadJob bad) {
            return Optional.of(bad.fault());
        }
        return table.filter(found -> JobFile.isOne(source.key()))
                .flatMap(found -> effect.refusalInJobFile(found.options()))
                .or(() -> effect.refusal(batch.table(), table));
    }
}
