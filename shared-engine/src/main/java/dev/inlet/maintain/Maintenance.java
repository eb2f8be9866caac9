package dev.inlet.maintain;

import dev.inlet.host.Host;
import dev.inlet.host.Invocation;
import dev.inlet.ledger.Commits;
import dev.inlet.ledger.Stored;
import dev.inlet.ledger.TableLedger;
import dev.inlet.paimon.SnapshotFacts;
import dev.inlet.paimon.Snapshots;
import dev.inlet.paimon.maintain.CompactedLevels;
import dev.inlet.paimon.maintain.CompactionRules;
import dev.inlet.port.CatalogTable;
import dev.inlet.port.Outage;
import dev.inlet.table.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** The chores, and what callers ask about compactions. Any call is safe beside any other work, and may be cut off. */
public record Maintenance(Host host) {
    /** Does a chore now, for one table or all, with a report for each. */
    public List<Report> run(Chore chore, Optional<TableName> table, boolean dryRun, Invocation invocation) {
        return new Round(host, chore, dryRun, invocation)
                .over(table.map(List::of).orElseGet(() -> tablesFor(chore)), false);
    }

    /** Does a chore for its schedule. The tables that are left to rest have no report. */
    public List<Report> runScheduled(Chore chore, Invocation invocation) {
        return new Round(host, chore, false, invocation).over(tablesFor(chore), true);
    }

    /** Whether a compaction is in flight or due, or a commit is under way that may make one due. */
    public boolean isCompacting(TableName table) {
        TableLedger ledger = new TableLedger(host.ledger(), table);
        // The work passes from the lock's record to the batch and back, so that record is read on both sides.
        return leadsToCompaction(ledger) || ledger.compaction().isPresent() || leadsToCompaction(ledger);
    }

    /** Why the table's latest compaction left something out, if it did. */
    public Optional<String> compactionTrouble(TableName table) {
        return new TableLedger(host.ledger(), table).compactionTrouble().get().map(trouble -> trouble.value()
                .message());
    }

    /**
     * Tells, each time that it is asked, whether rows that the table has now still wait for a compaction to show them or
     * their changelog. Most tables need none, and then it makes no request.
     */
    public BooleanSupplier rowsAreHidden(CatalogTable table) {
        if (!new CompactionRules(table).showsRowsLate()) {
            return () -> false;
        }
        long now = new Snapshots(table).latest().map(SnapshotFacts::id).orElse(0L);
        return () -> now > 0 && new CompactedLevels(table).lagBehind(now);
    }

    /** The compaction that shows such rows. */
    public static Chore compactionFor(CatalogTable table) {
        return new Chore.Compact(new CompactionRules(table).asksForFull());
    }

    public Tags tags(CatalogTable table) {
        return new Tags(table, host.clock());
    }

    private static boolean leadsToCompaction(TableLedger ledger) {
        Commits commits = ledger.currentCommits();
        return commits.intent() != null
                || (commits.lineage() != null && commits.lineage().backlog().due() != null);
    }

    /** Uploads and work may be left of a table that was dropped, or never came to be. And the ledger knows the tables of a database that cannot be listed, so that each is reported. */
    private List<TableName> tablesFor(Chore chore) {
        List<Outage> passedOver = new ArrayList<>();
        List<TableName> listed = host.catalog().list(passedOver::add);
        Stream<TableName> loaded = chore instanceof Chore.CleanOrphans || !passedOver.isEmpty()
                ? TableLedger.tables(host.ledger()).all().map(Stored::value)
                : Stream.empty();
        return Stream.concat(listed.stream(), loaded).distinct().toList();
    }
}
