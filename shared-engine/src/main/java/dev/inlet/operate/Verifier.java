package dev.inlet.operate;

import dev.inlet.host.Host;
import dev.inlet.ledger.Commits;
import dev.inlet.ledger.Lineage;
import dev.inlet.ledger.Load;
import dev.inlet.ledger.LoadState;
import dev.inlet.ledger.Origin;
import dev.inlet.ledger.Stored;
import dev.inlet.ledger.TableLedger;
import dev.inlet.paimon.SnapshotFacts;
import dev.inlet.paimon.SnapshotFiles;
import dev.inlet.paimon.Snapshots;
import dev.inlet.port.CatalogTable;
import dev.inlet.table.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Checks that a table's ledger, snapshots and files agree. It changes nothing, and may run beside any other work. */
public final class Verifier {
    private static final int MAX_FAULTS = 1000;

    /** How much was checked, and what is wrong: the first thousand faults. */
    public record Report(TableName table, long loads, long snapshots, long files, List<String> faults) {}

    private final Host host;
    private final TableName name;
    private final List<String> faults = new ArrayList<>();
    private long loads;

    public Verifier(Host host, TableName name) {
        this.host = host;
        this.name = name;
    }

    public Report verify() {
        CatalogTable table =
                host.catalog().find(name).orElseThrow(() -> new CannotDo("There is no table " + name + "."));
        Snapshots snapshots = new Snapshots(table);
        Landings landings = new Landings(table.incarnation(), snapshots);
        checkNumbers(landings);
        checkAllKnown(landings);
        checkLoads(landings, table);
        checkQueuedJobs();
        long files = new SnapshotFiles(table)
                .checkAll((snapshot, problem) -> fault("Snapshot " + snapshot + " " + problem + "."));
        return new Report(name, loads, landings.snapshots().size(), files, List.copyOf(faults));
    }

    private void checkNumbers(Landings landings) {
        Map<String, Long> carriers = new HashMap<>();
        long previous = -1;
        for (SnapshotFacts snapshot : landings.snapshots()) {
            if (previous >= 0 && snapshot.id() != previous + 1) {
                fault("The snapshots between " + previous + " and " + snapshot.id() + " are missing.");
            }
            previous = snapshot.id();
            Long first = Lineage.isUser(snapshot.user())
                    ? carriers.putIfAbsent(snapshot.user() + "/" + snapshot.identifier(), snapshot.id())
                    : null;
            if (first != null) {
                fault("Intent " + snapshot.identifier() + " was committed twice, as snapshots " + first + " and "
                        + snapshot.id() + ".");
            }
        }
    }

    /** The ledger is read after the snapshots, so it has at least the intent of each. */
    private void checkAllKnown(Landings landings) {
        Commits commits = new TableLedger(host.ledger(), name).currentCommits();
        landings.snapshots().stream()
                .filter(snapshot -> Lineage.isUser(snapshot.user()) && !isKnown(snapshot, commits))
                .findFirst()
                .ifPresent(snapshot -> fault("inlet committed snapshot " + snapshot.id()
                        + ", but the ledger does not know it: the ledger was lost or restored."));
    }

    private boolean isKnown(SnapshotFacts snapshot, Commits commits) {
        Lineage lineage = commits.lineage();
        if (lineage == null) {
            return Lineage.isUserOfAnotherName(snapshot.user(), name);
        }
        long lastIntent = commits.intent() == null
                ? lineage.nextIntent() - 1
                : commits.intent().number();
        return snapshot.id() <= lineage.last().id()
                || (snapshot.user().equals(lineage.user()) && snapshot.identifier() <= lastIntent);
    }

    private void checkLoads(Landings before, CatalogTable table) {
        List<Load> suspects = new ArrayList<>();
        new TableLedger(host.ledger(), name)
                .loads()
                .all()
                .map(Stored::value)
                .filter(load -> load.state() == LoadState.LOADED)
                .forEach(load -> {
                    loads++;
                    if (before.isUndone(load)) {
                        suspects.add(load);
                    }
                });
        if (!suspects.isEmpty()) {
            // They may have been committed since the snapshots were read.
            Landings after = new Landings(table.incarnation(), new Snapshots(table));
            suspects.stream()
                    .filter(after::isUndone)
                    .forEach(load -> fault(load.key() + " is recorded as loaded in snapshot " + load.snapshot()
                            + ", but the table does not have that commit."));
        }
    }

    private void checkQueuedJobs() {
        TableLedger ledger = new TableLedger(host.ledger(), name);
        ledger.queue().all().map(Stored::value).forEach(load -> {
            if (load.source().origin() instanceof Origin.Job job
                    && host.store().head(job.list()).isEmpty()
                    && ledger.queue().get(load.id()).isPresent()) {
                fault("The job " + load.key() + " is queued, but " + job.list()
                        + ", the list of its files, is missing.");
            }
        });
    }

    private void fault(String fault) {
        if (faults.size() < MAX_FAULTS) {
            faults.add(fault);
        }
    }
}
