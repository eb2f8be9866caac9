package dev.inlet.maintain;

import dev.inlet.host.Host;
import dev.inlet.host.Invocation;
import dev.inlet.ledger.Commits;
import dev.inlet.ledger.TableLedger;
import dev.inlet.port.CatalogTable;
import dev.inlet.port.ObjectStore;
import dev.inlet.table.TableName;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One chore's turn at one table. It keeps the count, so that a turn that fails still reports what it did. */
final class Turn {
    private static final int KEYS_IN_A_DELETE = 1000;

    private final Host host;
    private final TableLedger ledger;
    private final boolean dryRun;
    private final Invocation invocation;
    private final Map<Report.Count, Long> counts = new EnumMap<>(Report.Count.class);
    private long files;
    private long bytes;
    private Report.State state = Report.State.DONE;
    private @Nullable String note;
    private String resumeAfter = "";

    Turn(Host host, TableName table, boolean dryRun, Invocation invocation) {
        this.host = host;
        this.ledger = new TableLedger(host.ledger(), table);
        this.dryRun = dryRun;
        this.invocation = invocation;
    }

    Host host() {
        return host;
    }

    TableLedger ledger() {
        return ledger;
    }

    boolean dryRun() {
        return dryRun;
    }

    Invocation invocation() {
        return invocation;
    }

    Instant now() {
        return host.clock().now();
    }

    Commits commits() {
        return ledger.currentCommits();
    }

    /** Whether the table has not been dropped since it was found. Snapshot ids start again in a new one. */
    boolean stillHas(CatalogTable table) {
        return host.catalog().find(table.name()).stream()
                .anyMatch(now -> now.incarnation().equals(table.incarnation()));
    }

    /** Whether there is time for more. If not, the turn is marked as unfinished. */
    boolean goesOn() {
        if (!invocation.hasTimeAt(now())) {
            end(Report.State.UNFINISHED, "Time ran out. The next run goes on from here.");
        }
        return state == Report.State.DONE;
    }

    void count(Report.Count what, long number) {
        counts.merge(what, number, Long::sum);
    }

    void countFiles(long number, long size) {
        files += number;
        bytes += size;
    }

    /** Deletes these keys, given with their sizes, unless this is a dry run. */
    void delete(ObjectStore store, Map<String, Long> sizes) {
        List<String> keys = List.copyOf(sizes.keySet());
        for (int from = 0; from < keys.size(); from += KEYS_IN_A_DELETE) {
            List<String> some = keys.subList(from, Math.min(keys.size(), from + KEYS_IN_A_DELETE));
            if (!dryRun) {
                store.delete(some);
            }
            some.forEach(key -> countFiles(1, sizes.getOrDefault(key, 0L)));
        }
    }

    void end(Report.State how, @Nullable String why) {
        state = how;
        note = why;
    }

    void resumeAfter(String key) {
        resumeAfter = key;
    }

    String resumeAfter() {
        return resumeAfter;
    }

    Report report(Chore chore) {
        return new Report(ledger.table(), chore, dryRun, state, files, bytes, new EnumMap<>(counts), note);
    }
}
