package dev.inlet.admit;

import dev.inlet.host.Host;
import dev.inlet.ledger.KeyHistory;
import dev.inlet.ledger.Load;
import dev.inlet.ledger.LoadState;
import dev.inlet.ledger.Retries;
import dev.inlet.ledger.Stored;
import dev.inlet.ledger.TableLedger;
import dev.inlet.ledger.Transaction;
import dev.inlet.port.CatalogTable;
import dev.inlet.port.Ledger;
import dev.inlet.port.Outage;
import dev.inlet.table.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Records loads, each by a compare-and-swap on its key's history. It sends no hint: the caller knows when to claim. */
public final class Admitter {
    /** So many keys share a transaction. */
    public static final int GROUP = Ledger.MAX_WRITES / Proposal.MAX_WRITES;

    private final Host host;
    private final Set<TableName> registered = ConcurrentHashMap.newKeySet();

    public Admitter(Host host) {
        this.host = host;
    }

    /**
     * Admits the versions of a table's staged keys that are new.
     *
     * @throws Outage if some file could not be read, once the others are admitted
     */
    public List<Load> admitStaged(TableName table, List<StagedKey> keys) {
        Admission admission = new Admission(table);
        List<Outage> unreadable = new ArrayList<>();
        for (StagedKey key : keys) {
            try {
                admission.add(new StagedArrival(host, key));
            } catch (Outage outage) {
                unreadable.add(outage);
                if (unreadable.size() > GROUP) {
                    break;
                }
            }
        }
        admission.flush();
        if (!unreadable.isEmpty()) {
            throw unreadable.get(0);
        }
        return admission.admitted;
    }

    /** Uploads the command's files and admits them in the order given. There is one load for each. */
    public List<Load> admitSent(TableName table, List<? extends Request> files) {
        Admission admission = new Admission(table);
        Uploads uploads = new Uploads(host, table);
        files.forEach(file -> admission.add(uploads.send(file)));
        admission.flush();
        return admission.admitted;
    }

    public boolean isDuplicate(TableName table, Submission file) {
        return isDuplicate(table, file.key(), () -> Contents.of(file));
    }

    public boolean isDuplicate(TableName table, Request.Job job) {
        return isDuplicate(table, job.key(), () -> Contents.of(job));
    }

    private boolean isDuplicate(TableName table, String key, Supplier<String> content) {
        TableLedger ledger = new TableLedger(host.ledger(), table);
        Predecessors predecessors =
                new Predecessors(ledger, () -> host.catalog().find(table).map(CatalogTable::incarnation));
        return ledger.key(key)
                .flatMap(history -> predecessors.standing(history.value().latest()))
                .filter(standing -> standing.value().source().content().equals(content.get()))
                .isPresent();
    }

    /** Lets the sweep find the table even if it has no staging folder and does not exist yet. */
    private void register(TableLedger ledger) {
        Retries retries = new Retries(host.clock(), "register " + ledger.table());
        while (!registered.contains(ledger.table())) {
            Transaction transaction = ledger.transaction();
            transaction.put(TableLedger.tables(host.ledger()), ledger.table());
            if (transaction.apply()) {
                registered.add(ledger.table());
            } else {
                retries.pause();
            }
        }
    }

    private record Waiting(Arrival arrival, Proposal proposal) {}

    /** Gathers proposals for distinct keys into one transaction, and takes them one by one if that is refused. */
    private final class Admission {
        private final TableLedger ledger;
        private final Predecessors predecessors;
        private final List<Waiting> group = new ArrayList<>();
        private final List<Load> admitted = new ArrayList<>();

        Admission(TableName table) {
            this.ledger = new TableLedger(host.ledger(), table);
            this.predecessors =
                    new Predecessors(ledger, () -> host.catalog().find(table).map(CatalogTable::incarnation));
        }

        void add(Arrival arrival) {
            if (group.size() == GROUP
                    || group.stream().anyMatch(other -> other.arrival().key().equals(arrival.key()))) {
                flush();
            }
            propose(arrival).ifPresent(proposal -> group.add(new Waiting(arrival, proposal)));
            // Hashing many large files can outlast an invocation, and the next must not start them all again.
            if (bytesInGroup() >= host.settings().partBytes()) {
                flush();
            }
        }

        private long bytesInGroup() {
            return group.stream()
                    .mapToLong(waiting -> waiting.proposal().next().source().size())
                    .sum();
        }

        void flush() {
            if (group.isEmpty()) {
                return;
            }
            List<Waiting> flushed = List.copyOf(group);
            group.clear();
            register(ledger);
            boolean applied = apply(flushed.stream().map(Waiting::proposal).toList());
            flushed.forEach(waiting -> follow(waiting.arrival(), waiting.proposal(), applied));
        }

        /** Sees one arrival through, from a proposal that has been tried. */
        private void follow(Arrival arrival, Proposal first, boolean firstApplied) {
            Retries retries = new Retries(host.clock(), "admit " + arrival.key());
            List<Proposal> tried = new ArrayList<>(List.of(first));
            Optional<Proposal> landed = firstApplied ? Optional.of(first) : Optional.empty();
            while (true) {
                Optional<Proposal> next = landed.isEmpty() ? propose(arrival) : Optional.empty();
                // Looked for after the history is read again: an earlier try that lands later makes the next one fail.
                landed = landed.or(() -> tried.stream().filter(this::isRecorded).findFirst());
                if (landed.isPresent()) {
                    landed.get().load().ifPresent(this::report);
                    tried.clear();
                    next = landed.get().next().more() ? propose(arrival) : Optional.empty();
                } else if (tried.size() > 1) {
                    retries.pause();
                }
                if (next.isEmpty()) {
                    return;
                }
                tried.add(next.get());
                landed = apply(List.of(next.get())) ? next : Optional.empty();
            }
        }

        private Optional<Proposal> propose(Arrival arrival) {
            Optional<Stored<KeyHistory>> read = ledger.key(arrival.key());
            KeyHistory history = read.map(Stored::value).orElseGet(() -> KeyHistory.empty(arrival.key()));
            return arrival.after(history).map(next -> {
                Optional<Stored<Load>> standing = predecessors.standing(history.latest());
                boolean followsLoss = Optional.ofNullable(history.latest())
                        .filter(latest -> standing.isEmpty()
                                || !standing.get().value().id().equals(latest))
                        .flatMap(ledger.loads()::get)
                        .map(Stored::value)
                        .filter(latest -> latest.state() == LoadState.LOST
                                && next.source().hasContentOf(latest.source()))
                        .isPresent();
                return new Proposal(
                        ledger, read, standing, followsLoss, next, host.clock().now());
            });
        }

        private boolean apply(List<Proposal> proposals) {
            Transaction transaction = ledger.transaction();
            proposals.forEach(proposal -> proposal.addTo(transaction));
            return transaction.apply();
        }

        /** Whether this admission, and no rival's, made the proposal's load. */
        private boolean isRecorded(Proposal proposal) {
            return proposal.load()
                    .flatMap(load -> ledger.loads().get(load.id()))
                    .map(Stored::value)
                    .filter(load -> load.admittedAt().equals(proposal.now())
                            && load.source()
                                    .uploadedAt()
                                    .equals(proposal.next().source().uploadedAt()))
                    .isPresent();
        }

        private void report(Load load) {
            admitted.add(load);
            if (load.state() == LoadState.QUEUED) {
                host.observer().admitted(load);
            } else {
                host.observer().ended(load);
            }
        }
    }
}
