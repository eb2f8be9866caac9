package dev.inlet.convert;

import dev.inlet.host.Host;
import dev.inlet.host.Leases;
import dev.inlet.ledger.Batch;
import dev.inlet.ledger.Lease;
import dev.inlet.ledger.Part;
import dev.inlet.ledger.Retries;
import dev.inlet.ledger.Stored;
import dev.inlet.ledger.TableLedger;
import dev.inlet.ledger.Transaction;
import dev.inlet.port.CatalogTable;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** One invocation's hold on one part. Every write that it makes is conditional on still having that hold. */
final class Attempt {
    private final Host host;
    private final Leases leases;
    private final TableLedger ledger;
    private final int index;
    private final Batch batch;
    private Stored<Batch> latest;
    private Lease lease;
    private Optional<CatalogTable> known = Optional.empty();

    /** Takes up an attempt that the ledger has recorded. */
    Attempt(Host host, Stored<Batch> begun, int index) {
        this.host = host;
        this.leases = new Leases(host);
        this.ledger = new TableLedger(host.ledger(), begun.value().table());
        this.index = index;
        this.batch = begun.value();
        this.latest = begun;
        this.lease = Objects.requireNonNull(batch.parts().get(index).lease());
    }

    Attempt knowing(Optional<CatalogTable> table) {
        known = table;
        return this;
    }

    /** The table as it is now; the first time, as the claim found it a moment ago. */
    Optional<CatalogTable> findTable() {
        Optional<CatalogTable> found = known.or(() -> host.catalog().find(batch.table()));
        known = Optional.empty();
        return found;
    }

    /** The batch as it was when the attempt began. */
    Batch batch() {
        return batch;
    }

    int index() {
        return index;
    }

    Part part() {
        return batch.parts().get(index);
    }

    /** Renews the lease when that is due. It is cheap, and called at every read of the input. */
    synchronized void keepAlive() {
        if (leases.isDue(lease)) {
            Lease renewed = leases.renewed(lease);
            if (changePart(part -> part.renewed(renewed)).isEmpty()) {
                throw new Superseded();
            }
            lease = renewed;
        }
    }

    Optional<Stored<Batch>> changePart(UnaryOperator<Part> change) {
        return change(current -> current.changePart(index, change));
    }

    /**
     * Changes the batch while the hold lasts. Empty if the hold was found gone, which is also what a change that ends
     * the hold finds when its own reply was lost.
     */
    synchronized Optional<Stored<Batch>> change(UnaryOperator<Batch> change) {
        Retries retries = new Retries(host.clock(), "record a part of " + batch.table());
        while (isHeldIn(latest.value())) {
            Transaction transaction = ledger.transaction();
            Stored<Batch> changed = transaction.replace(latest, change.apply(latest.value()));
            if (transaction.apply()) {
                latest = changed;
                return Optional.of(changed);
            }
            retries.pause();
            Optional<Stored<Batch>> found = ledger.batch(batch.ticket());
            if (found.isEmpty()) {
                break;
            }
            latest = found.get();
        }
        return Optional.empty();
    }

    private boolean isHeldIn(Batch current) {
        return current.generation() == batch.generation()
                && index < current.parts().size()
                && current.parts().get(index).heldBy(lease);
    }
}
