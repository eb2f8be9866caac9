package dev.inlet.stream;

import dev.inlet.host.Host;
import dev.inlet.ledger.KeyHistory;
import dev.inlet.ledger.Load;
import dev.inlet.ledger.Names;
import dev.inlet.ledger.Origin;
import dev.inlet.ledger.Source;
import dev.inlet.ledger.Stored;
import dev.inlet.ledger.StreamState;
import dev.inlet.ledger.TableLedger;
import dev.inlet.ledger.Transaction;
import dev.inlet.paimon.SnapshotFacts;
import dev.inlet.paimon.SnapshotMark;
import dev.inlet.paimon.Snapshots;
import dev.inlet.paimon.change.ChangePlan;
import dev.inlet.paimon.change.ChangeRange;
import dev.inlet.paimon.change.Unit;
import dev.inlet.port.CatalogTable;
import dev.inlet.port.Hint;
import dev.inlet.port.Outage;
import dev.inlet.read.Selection;
import dev.inlet.table.TableName;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Admits a stream's next range as a load, in the write that reserves it. It remembers its tries, as one may land late. */
final class Consumption {
    /** Every part plans the whole range, which takes three requests for each snapshot. */
    static final int MAX_SNAPSHOTS = 1000;

    private final Host host;
    private final List<Load> tried = new ArrayList<>();

    Consumption(Host host) {
        this.host = host;
    }

    /** Empty if the stream must be read again. A load that came to nothing is replaced. */
    Optional<Load> admit(Standing standing, TableName target, Selection selection) {
        StreamState stream = standing.stream();
        TableLedger ledger = new TableLedger(host.ledger(), target);
        Origin.Range range;
        try {
            range = nextRange(standing, selection);
        } catch (RuntimeException error) {
            // A rival may have consumed the range, and its snapshots may have expired.
            if (Outage.behind(error).isEmpty()
                    && new Assessor(host).changedSince(standing.stored()).isPresent()) {
                return Optional.empty();
            }
            throw error;
        }
        String key = keyOf(stream, range.changes());
        Optional<Stored<KeyHistory>> read = ledger.key(key);
        KeyHistory history = read.map(Stored::value).orElseGet(() -> KeyHistory.empty(key));
        Instant now = host.clock().now();
        long position = Math.max(Names.micros(now), history.position() + 1);
        String id = Names.loadId(position, key, history.admissions() + 1);
        Load load = Load.queued(target, id, Source.withoutObject(key, range, id, now), null, now);

        Transaction transaction = ledger.transaction();
        transaction.replace(
                standing.stored(),
                stream.opening(new StreamState.Open(target, id, range.changes().to())));
        transaction.swap(ledger.keys(), read, new KeyHistory(key, history.admissions() + 1, position, id, null));
        transaction.put(TableLedger.tables(host.ledger()), target);
        ledger.record(transaction, load);
        standing.load()
                .ifPresent(ended -> abandon(
                        host,
                        ended,
                        ended.value().table().equals(target)
                                && ended.value().key().equals(key),
                        transaction));
        tried.add(load);
        return transaction.apply() ? Optional.of(announce(load)) : Optional.empty();
    }

    /** The load of an earlier try that was applied after all. To be asked after the stream has been read again. */
    Optional<Load> landed() {
        return tried.stream()
                .filter(load -> new TableLedger(host.ledger(), load.table())
                        .loads()
                        .get(load.id())
                        .isPresent())
                .findFirst()
                .map(this::announce);
    }

    /**
     * Adds the writes after which a load that came to nothing can never be retried, since its changes are consumed in
     * another way, or given up.
     *
     * @param succeeded whether the transaction gives its key another load
     */
    static void abandon(Host host, Stored<Load> ended, boolean succeeded, Transaction transaction) {
        Load load = ended.value();
        TableLedger ledger = new TableLedger(host.ledger(), load.table());
        transaction.requireUnchanged(ended);
        transaction.clear(ledger.failures(), load.id());
        ledger.stop()
                .get()
                .filter(stop -> stop.value().load().equals(load.id()))
                .ifPresent(transaction::delete);
        if (!succeeded) {
            ledger.key(load.key())
                    .ifPresent(read -> transaction.replace(
                            read,
                            new KeyHistory(
                                    load.key(),
                                    read.value().admissions(),
                                    read.value().position(),
                                    null,
                                    null)));
        }
    }

    private Origin.Range nextRange(Standing standing, Selection selection) {
        StreamState stream = standing.stream();
        CatalogTable source = standing.source().orElseThrow();
        SnapshotMark end = standing.lag() <= MAX_SNAPSHOTS
                ? standing.latest()
                : new Snapshots(source)
                        .read(standing.position() + MAX_SNAPSHOTS)
                        .map(SnapshotFacts::mark)
                        .orElseThrow();
        ChangeRange changes = new Assessor(host).rangeOf(stream, source, end);
        long bytes = new ChangePlan(source, changes, () -> {})
                .units().stream().mapToLong(Unit::weight).sum();
        return new Origin.Range(source.name(), source.incarnation(), changes, selection, bytes);
    }

    /** No staged file has such a key, because it starts with an underscore. */
    private static String keyOf(StreamState stream, ChangeRange range) {
        return "_stream/" + stream.name() + "/"
                + (range.initial() ? "initial" : Long.toString(range.from().id() + 1)) + "-"
                + range.to().id();
    }

    private Load announce(Load load) {
        host.observer().admitted(load);
        host.queue().send(new Hint.Claim(load.table()));
        return load;
    }
}
