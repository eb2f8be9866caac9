package dev.inlet.claim;

import dev.inlet.admit.Admitter;
import dev.inlet.admit.Feed;
import dev.inlet.admit.StagingScan;
import dev.inlet.host.Host;
import dev.inlet.host.Invocation;
import dev.inlet.ledger.Load;
import dev.inlet.ledger.Names;
import dev.inlet.ledger.TableLedger;
import dev.inlet.port.ObjectStore;
import dev.inlet.port.ObjectVersion;
import dev.inlet.port.Outage;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Earlier uploads whose events are held up for longer than the settling time, as behind a writer that starts cold. One
 * page of a listing finds them in a small folder, and in a large one whose names grow with time.
 */
final class Stragglers {
    private static final Logger LOG = LoggerFactory.getLogger(Stragglers.class);

    private final Host host;
    private final Admitter admitter;
    private final TableLedger ledger;
    private final Invocation invocation;
    private String lookedUpTo = "";

    Stragglers(Host host, Admitter admitter, TableLedger ledger, Invocation invocation) {
        this.host = host;
        this.admitter = admitter;
        this.ledger = ledger;
        this.invocation = invocation;
    }

    /**
     * Admits what was uploaded between the last load with a ticket and those about to get one. False if nothing was. It looks
     * once before each load, and only where files are announced by events.
     */
    boolean admitBefore(Feed feed, List<Load> next, String lastClaimed) {
        String last = next.get(next.size() - 1).id();
        if (Names.ORDER.compare(lookedUpTo, last) >= 0
                || host.settings().settlingTime().isZero()
                || next.stream().noneMatch(load -> load.source().staged())) {
            return false;
        }
        lookedUpTo = last;
        Set<String> known =
                next.stream().map(load -> load.source().object().key()).collect(Collectors.toSet());
        long from = lastClaimed.isEmpty() ? 0 : Names.microsOf(lastClaimed);
        long to = Names.microsOf(last);
        try {
            List<ObjectVersion> between = listing(feed.folder(), lastClaimed).stream()
                    .filter(file -> feed.keyOf(file.key()).isPresent())
                    .filter(file -> !known.contains(file.key()))
                    .filter(file -> Names.micros(file.modifiedAt()) >= from && Names.micros(file.modifiedAt()) <= to)
                    .toList();
            admitter.admitListed(feed, new StagingScan(host, ledger).unseen(feed, between), invocation)
                    .throwIfUnreadable();
            // A rival may have admitted some of them since the queue was read.
            return !between.isEmpty();
        } catch (Outage outage) {
            LOG.warn("Going on without the earlier uploads of {}: {}", ledger.table(), outage.getMessage());
            return true;
        }
    }

    private List<ObjectVersion> listing(String folder, String lastClaimed) {
        ObjectStore.Page first = host.store().list(folder, "");
        return first.more() && !lastClaimed.isEmpty()
                ? host.store().list(folder, folder + Names.keyOf(lastClaimed)).objects()
                : first.objects();
    }
}
