package dev.inlet.simulation;

import static dev.inlet.simulation.Promise.EXACTLY_ONCE;
import static dev.inlet.simulation.Promise.IN_ORDER;
import static dev.inlet.simulation.Promise.NOTHING_TO_BABYSIT;

import dev.inlet.ledger.Batch;
import dev.inlet.ledger.Change;
import dev.inlet.ledger.Commits;
import dev.inlet.ledger.Lineage;
import dev.inlet.ledger.Load;
import dev.inlet.ledger.Names;
import dev.inlet.paimon.SnapshotFacts;
import dev.inlet.paimon.Snapshots;
import dev.inlet.port.CatalogTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.Table;
import org.apache.paimon.table.source.ReadBuilder;

/**
 * Plays the one writer of the promises: for each snapshot it applies that intent's loads, row by row from the text that
 * the producer wrote, and compares the result with what Paimon reads.
 */
final class SnapshotAudit {
    private static final Comparator<Row> ANY_ORDER =
            Comparator.comparingLong(Row::file).thenComparingLong(Row::place).thenComparingLong(Row::key);

    private final World world;
    private final SimulatedTable table;
    private final Map<Long, Batch> batches = new HashMap<>();
    private final Map<String, List<Long>> ticketsByIntent = new HashMap<>();
    private final Map<String, Long> snapshotsByLoad = new HashMap<>();
    private final Map<String, Long> selectedByLoad = new HashMap<>();
    private final Map<String, Load> lastByKey = new HashMap<>();
    private final List<Row> expected = new ArrayList<>();
    private final Map<Long, List<Row>> expectedBySnapshot = new HashMap<>();

    /** The rows by each snapshot, with those that are postponed. */
    private final Map<Long, List<Row>> committedBySnapshot = new HashMap<>();

    /** The last snapshot whose rows are all in real buckets. */
    private long shownUpTo;

    private long lastSnapshot;
    private long lastTicket;
    private String lastLoad = "";

    SnapshotAudit(World world, SimulatedTable table) {
        this.world = world;
        this.table = table;
    }

    Optional<Long> snapshotOf(Load load) {
        return Optional.ofNullable(snapshotsByLoad.get(load.id()));
    }

    /** The rows that a statement selected when it was committed, or that it selects now if it was not. */
    long selectedBy(Load load, RowEdit edit) {
        return selectedByLoad.getOrDefault(
                load.id(), expected.stream().filter(edit::selects).count());
    }

    /** True if the batch is new. */
    boolean recorded(Batch batch) {
        return batches.put(batch.ticket(), batch) == null;
    }

    void recorded(Commits commits) {
        NOTHING_TO_BABYSIT.require(
                commits.block() == null, () -> "nothing was destroyed, yet " + table.name + " has " + commits.block());
        if (commits.intent() != null) {
            ticketsByIntent.put(
                    commits.lineage().user() + commits.intent().number(),
                    commits.intent().tickets());
        }
    }

    void created(long id) {
        EXACTLY_ONCE.require(id == ++lastSnapshot, () -> "snapshot " + id + " of " + table.name + " was written again");
        CatalogTable found = world.catalog.find(table.name).orElseThrow();
        SnapshotFacts snapshot = new Snapshots(found).read(id).orElseThrow();
        if (!Lineage.isUser(snapshot.user())) {
            expected.addAll(table.foreignRows);
            table.foreignRows.clear();
        } else if (!snapshot.isVoid()) {
            List<Long> tickets = ticketsByIntent.get(snapshot.user() + snapshot.identifier());
            EXACTLY_ONCE.require(tickets != null, () -> "snapshot " + id + " of " + table.name + " has no intent");
            tickets.stream().sorted().forEach(ticket -> apply(batches.get(ticket), id));
        }
        committedBySnapshot.put(id, List.copyOf(expected));
        expectedBySnapshot.put(
                id, committedBySnapshot.getOrDefault(table.buckets == BucketMode.POSTPONE ? shownUpTo : id, List.of()));
        compare(found.paimon(), id);
    }

    /** Whatever has deleted files since the last snapshot has left its rows. */
    void checkAllRows() {
        world.catalog.find(table.name).ifPresent(found -> compare(found.paimon(), lastSnapshot));
    }

    /** Every snapshot and tag that is there holds what it held when it was made. */
    void checkAllKept() {
        world.catalog.find(table.name).ifPresent(found -> {
            FileStoreTable paimon = (FileStoreTable) found.paimon();
            for (long id : new Snapshots(found).ids()) {
                compare(paimon.copy(Map.of("scan.snapshot-id", Long.toString(id))), id);
            }
            paimon.tagManager()
                    .tags()
                    .forEach((snapshot, names) ->
                            compare(paimon.copy(Map.of("scan.tag-name", names.get(0))), snapshot.id()));
        });
    }

    /** No loaded row is left postponed, though nobody has asked for a compaction. */
    void checkAllShown() {
        List<Row> visible = expectedBySnapshot.getOrDefault(lastSnapshot, List.of());
        NOTHING_TO_BABYSIT.require(
                visible.equals(expected), () -> table.name + " shows " + visible + " of " + expected);
    }

    private void apply(Batch batch, long snapshot) {
        if (batch.change() instanceof Change.Compaction compaction) {
            shownUpTo = Math.max(shownUpTo, compaction.tasks().snapshot());
        } else if (!(batch.change() instanceof Change.Append)) {
            shownUpTo = snapshot;
        }
        for (Load load : batch.loads()) {
            Long earlier = snapshotsByLoad.put(load.id(), snapshot);
            EXACTLY_ONCE.require(
                    earlier == null, () -> LoadAudit.name(load) + " is in snapshots " + earlier + " and " + snapshot);
            RowEdit edit = table.edits.get(load.key());
            if (edit != null) {
                checkOrder(batch, load);
                selectedByLoad.put(
                        load.id(), expected.stream().filter(edit::selects).count());
                edit.applyTo(expected);
                continue;
            }
            InputText text = table.textsByContent.get(load.source().content());
            if (table.runsAlone(load) || (table.isOrdered() && !text.rows().isEmpty())) {
                checkOrder(batch, load);
            }
            if (table.overwrites.contains(load.key())) {
                expected.clear();
            }
            for (Row row : text.rows()) {
                if (table.keyed) {
                    expected.removeIf(old -> old.key() == row.key());
                }
                if (!table.keyed || !row.op().equals(Row.DELETE)) {
                    expected.add(row);
                }
            }
        }
    }

    private void checkOrder(Batch batch, Load load) {
        IN_ORDER.require(
                batch.ticket() >= lastTicket,
                () -> table.name + " committed ticket " + batch.ticket() + " after ticket " + lastTicket);
        lastTicket = batch.ticket();
        Load before = lastByKey.put(load.key(), load);
        IN_ORDER.require(
                before == null || Names.ORDER.compare(before.id(), load.id()) < 0,
                () -> LoadAudit.name(load) + " was committed after a later upload of its key");
        if (Names.ORDER.compare(lastLoad, load.id()) < 0) {
            lastLoad = load.id();
        } else {
            IN_ORDER.require(
                    load.late(), () -> LoadAudit.name(load) + " follows a later upload and is not marked late");
        }
    }

    private void compare(Table paimon, long id) {
        List<Row> wanted = new ArrayList<>(expectedBySnapshot.getOrDefault(id, List.of()));
        List<Row> actual = new ArrayList<>();
        ReadBuilder read = paimon.newReadBuilder();
        try {
            read.newRead()
                    .createReader(read.newScan().plan())
                    .forEachRemaining(row -> actual.add(Row.of(row, paimon.rowType())));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        actual.sort(ANY_ORDER);
        wanted.sort(ANY_ORDER);
        (table.keyed ? IN_ORDER : EXACTLY_ONCE)
                .require(
                        actual.equals(wanted),
                        () -> "snapshot " + id + " of " + table.name + " holds " + actual + ", not " + wanted);
    }
}
