package dev.inlet.claim;

import dev.inlet.admit.Admitter;
import dev.inlet.admit.Feed;
import dev.inlet.admit.StagingScan;
import dev.inlet.admit.Subscriptions;
import dev.inlet.host.Host;
import dev.inlet.host.Invocation;
import dev.inlet.ledger.Batch;
import dev.inlet.ledger.Lap;
import dev.inlet.ledger.Stored;
import dev.inlet.ledger.TableLedger;
import dev.inlet.ledger.Transaction;
import dev.inlet.port.CatalogTable;
import dev.inlet.port.Hint;
import dev.inlet.port.ObjectStore;
import java.util.Optional;

/**
 * Admits what a source held before its table took it, a page for each hint. Old files sort before new ones, so the next page
 * waits until the queue is short: a new file is never behind more than one.
 */
public record Backfill(Host host, Admitter admitter, TableLedger ledger) {
    private static final int SHORT_QUEUE = 2 * Batch.MAX_LOADS;

    /**
     * Whether claims must wait for the backfill's end: only then is it known which file was uploaded first. If the source
     * was not set by a table file, this begins the backfill.
     */
    boolean holdsClaims(Feed feed, Optional<CatalogTable> table) {
        if (!feed.isOutside() || !claimsWait(table)) {
            return false;
        }
        Optional<Stored<Lap>> lap = lapOf(feed);
        if (lap.isEmpty()) {
            new Subscriptions(host).lapOf(feed, false);
            host.queue().send(new Hint.Backfill(ledger.table()));
        }
        return lap.isEmpty() || lap.get().value().backfill();
    }

    /** Admits a page and sends the hints for what follows. True if it has done nothing, because the queue is long. */
    public boolean waitsForQueue(Invocation invocation) {
        Optional<CatalogTable> table = host.catalog().find(ledger.table());
        Feed feed = Feed.of(ledger.table(), table);
        Optional<Stored<Lap>> lap = lapOf(feed).filter(found -> found.value().backfill());
        if (lap.isEmpty()) {
            return false;
        }
        boolean claimsWait = claimsWait(table);
        if (!claimsWait && ledger.queue().first(SHORT_QUEUE).size() == SHORT_QUEUE) {
            return true;
        }
        admitPage(feed, lap.get(), claimsWait, invocation);
        return false;
    }

    /** Only the table has a say, and no load: claims and backfill must never both wait for the other. */
    private static boolean claimsWait(Optional<CatalogTable> table) {
        return new TableRules(table, false).goesByUploadTime();
    }

    private Optional<Stored<Lap>> lapOf(Feed feed) {
        return ledger.lap().get().filter(found -> found.value().feed().equals(feed.identity()));
    }

    private void admitPage(Feed feed, Stored<Lap> lap, boolean claimsWait, Invocation invocation) {
        ObjectStore.Page page = host.store().list(feed.folder(), lap.value().after());
        Admitter.Progress progress =
                admitter.admitListed(feed, new StagingScan(host, ledger).unseen(feed, page.objects()), invocation);
        // Where order is free, the sweeps come back for a file that cannot be read now.
        boolean passed = progress.inTime() && (progress.unreadable().isEmpty() || !claimsWait);
        boolean ours = !passed || advance(lap, page);
        host.queue().send(new Hint.Claim(ledger.table()));
        progress.throwIfUnreadable();
        // Of two that follow the same lap, the one that loses a race stops.
        if (ours && (!passed || page.more())) {
            host.queue().send(new Hint.Backfill(ledger.table()));
        }
    }

    private boolean advance(Stored<Lap> read, ObjectStore.Page page) {
        Lap lap = page.objects().isEmpty()
                ? read.value()
                : read.value().passed(page.objects().size(), page.lastKey());
        Transaction transaction = ledger.transaction();
        transaction.replace(read, page.more() ? lap : lap.next(host.clock().now()));
        return transaction.apply();
    }
}
