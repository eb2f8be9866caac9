package dev.inlet.commit;

import dev.inlet.host.Host;
import dev.inlet.ledger.Intent;
import dev.inlet.ledger.Lineage;
import dev.inlet.paimon.Snapshots;
import dev.inlet.port.CatalogTable;
import dev.inlet.port.Outage;
import dev.inlet.table.TableName;
import java.util.Optional;

/** A table that has left its name may live on under another, with the rows of an intent that is still open. */
record RenamedTable(Host host, TableLock lock) {

    /** Settles the open intent if it has landed there, so that its loads are not reported as failed and sent again. */
    void settleIfLanded(Lineage lineage) {
        Intent open = lock.state().intent();
        if (open == null) {
            return;
        }
        for (TableName name : host.catalog().list()) {
            lock.keepAlive();
            Optional<CatalogTable> table =
                    find(name).filter(found -> found.incarnation().equals(lineage.incarnation()));
            if (table.isPresent()
                    && Finding.of(open, lineage, new Snapshots(table.get())) instanceof Finding.Landed landed) {
                Settlement settlement = new Settlement(host, lock);
                settlement.settle(settlement.batchesOf(open), landed.snapshot(), table.get());
                return;
            }
        }
    }

    /** A broken table must not stop this one. */
    private Optional<CatalogTable> find(TableName name) {
        try {
            return host.catalog().find(name);
        } catch (RuntimeException error) {
            if (Outage.behind(error).isPresent()) {
                throw error;
            }
            return Optional.empty();
        }
    }
}
