package dev.inlet.simulation;

import static dev.inlet.simulation.Promise.CONTAINED_FAILURE;
import static dev.inlet.simulation.Promise.EXACTLY_ONCE;
import static dev.inlet.simulation.Promise.IN_ORDER;
import static dev.inlet.simulation.Promise.NO_SILENT_LOSS;

import dev.inlet.ledger.Batch;
import dev.inlet.ledger.Load;
import dev.inlet.ledger.LoadState;
import dev.inlet.ledger.Names;
import dev.inlet.ledger.Part;
import dev.inlet.ledger.TableLedger;
import dev.inlet.mode.ChangeFaults;
import dev.inlet.port.ObjectVersion;
import dev.inlet.rows.LoadFaults;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** Checks that what the ledger says of each load is true, and that every file has its load. */
final class LoadAudit {
    private final World world;
    private final SimulatedTable table;
    private final SnapshotAudit snapshots;
    private final TableLedger ledger;
    private final NavigableMap<String, Load> loads = new TreeMap<>(Names.ORDER);

    LoadAudit(World world, SimulatedTable table, SnapshotAudit snapshots) {
        this.world = world;
        this.table = table;
        this.snapshots = snapshots;
        this.ledger = new TableLedger(world.ledger, table.name);
    }

    static String name(Load load) {
        return load.table() + " load " + load.id().replace('\t', ' ');
    }

    void recorded(Batch batch, boolean isNew) {
        for (Part part : batch.parts()) {
            CONTAINED_FAILURE.require(
                    part.tries().crash() == null,
                    () -> "a writer crashed: " + part.tries().crash());
        }
        List<Load> underWay = ledger.batches()
                .all()
                .flatMap(stored -> stored.value().loads().stream())
                .toList();
        IN_ORDER.require(
                underWay.size() < 2 || underWay.stream().noneMatch(table::runsAlone),
                () -> "an overwrite or a statement is not alone among "
                        + underWay.stream().map(Load::key).toList());
        CONTAINED_FAILURE.require(
                !isNew || batch.loads().isEmpty() || ledger.stop().get().isEmpty(),
                () -> table.name + " is stopped, and yet made a claim");
    }

    void recorded(Load load) {
        world.trace.add("", "LOAD " + name(load) + " is " + load.state());
        Load before = loads.put(load.id(), load);
        EXACTLY_ONCE.require(
                before == null || before.state() != LoadState.LOADED,
                () -> name(load) + " changed after it was loaded");
        EXACTLY_ONCE.require(
                load.state().isPending()
                        || load.state() == LoadState.LOADED
                        || snapshots.snapshotOf(load).isEmpty(),
                () -> name(load) + " is " + load.state() + ", but its rows were committed");
        switch (load.state()) {
            case LOADED -> checkLoaded(load);
            case FAILED -> checkFailed(load);
            case LOST -> NO_SILENT_LOSS.require(!isInStore(load), () -> name(load) + " is lost, but its file is there");
            case SKIPPED ->
                NO_SILENT_LOSS.require(
                        table.skippedKeys.contains(load.key()) || isResend(load, "ignore"),
                        () -> name(load) + " was skipped unasked");
            default -> {}
        }
    }

    void checkAllAccountedFor() {
        for (Load load : loads.values()) {
            NO_SILENT_LOSS.require(!load.state().isPending(), () -> name(load) + " waits, but in no queue or batch");
            if (load.state() == LoadState.DUPLICATE) {
                checkDuplicate(load);
            } else {
                NO_SILENT_LOSS.require(
                        load.state() == LoadState.LOADED || load.fault() != null, () -> name(load) + " has no reason");
            }
        }
        table.uploads.forEach(this::checkAccountedFor);
        table.stagedJobs.forEach(key -> EXACTLY_ONCE.require(
                loads.values().stream().filter(load -> load.key().equals(key)).count() == 1,
                () -> key + " has not exactly one load"));
        table.sendsBegun.forEach((content, begun) -> {
            long count = loads.values().stream()
                    .filter(load ->
                            !load.source().staged() && load.source().content().equals(content))
                    .count();
            EXACTLY_ONCE.require(
                    count <= begun && count >= table.sendsAnswered.getOrDefault(content, 0),
                    () -> table.textsByContent.get(content) + " was sent " + begun + " times, and has " + count
                            + " loads");
        });
    }

    private void checkStatement(Load load, RowEdit edit) {
        long selected = snapshots.selectedBy(load, edit);
        EXACTLY_ONCE.require(
                load.rows() == selected
                        && snapshots.snapshotOf(load).equals(Optional.ofNullable(load.snapshot()))
                        && (load.snapshot() != null) == (selected > 0),
                () -> name(load) + " selects " + selected + " rows, but has " + load.landing());
    }

    private void checkLoaded(Load load) {
        if (table.edits.containsKey(load.key())) {
            checkStatement(load, table.edits.get(load.key()));
            return;
        }
        InputText text = textOf(load);
        boolean hasBadRow = text.badLine() != null;
        NO_SILENT_LOSS.require(
                !hasBadRow || table.onError.equals("skip-rows"),
                () -> name(load) + " was loaded in spite of its fault");
        NO_SILENT_LOSS.require(
                load.rows() == text.rows().size() && load.rejected() == (hasBadRow ? 1 : 0),
                () -> name(load) + " is " + text + ", but has " + load.landing());
        boolean commits = load.rows() > 0
                || (table.overwrites.contains(load.key())
                        && !hasBadRow
                        && load.landing().incarnation() != null);
        Optional<Long> snapshot = snapshots.snapshotOf(load).filter(id -> commits);
        EXACTLY_ONCE.require(
                snapshot.equals(Optional.ofNullable(load.snapshot())) && snapshot.isPresent() == commits,
                () -> name(load) + " is said to be in snapshot " + load.snapshot() + ", but is in " + snapshot);
        List<Load> earlier = earlierOfItsKey(load);
        EXACTLY_ONCE.require(
                load.rows() == 0
                        || earlier.isEmpty()
                        || snapshots.snapshotOf(earlier.get(0)).isEmpty()
                        || !load.source().hasContentOf(earlier.get(0).source()),
                () -> name(load) + " repeats the load before it");
        EXACTLY_ONCE.require(
                !isResend(load, "fail") && !isResend(load, "ignore"),
                () -> name(load) + " was loaded over an earlier load, against on-resend " + table.onResend);
    }

    private void checkFailed(Load load) {
        if (table.edits.containsKey(load.key())) {
            CONTAINED_FAILURE.require(
                    ChangeFaults.keptChanging(3).equals(load.fault()),
                    () -> name(load) + " failed with " + load.fault());
            return;
        }
        InputText text = textOf(load);
        if (LoadFaults.resent(table.name).equals(load.fault())) {
            CONTAINED_FAILURE.require(isResend(load, "fail"), () -> name(load) + " was taken for a resend");
            return;
        }
        boolean atItsFault = text.badLine() != null
                && !table.onError.equals("skip-rows")
                && text.badLine().equals(load.fault().line());
        CONTAINED_FAILURE.require(
                text.deadly() || atItsFault, () -> name(load) + " is " + text + ", but failed with " + load.fault());
        CONTAINED_FAILURE.require(
                ledger.stop().get().isPresent() == table.onError.equals("stop"),
                () -> "the failure of " + name(load) + " did not follow on-error " + table.onError);
    }

    /** Its bytes are what the key last loaded; or they came to nothing before, in a way that the history shows. */
    private void checkDuplicate(Load duplicate) {
        for (Load earlier : earlierOfItsKey(duplicate)) {
            boolean same = duplicate.source().hasContentOf(earlier.source());
            if (same && earlier.state() != LoadState.DUPLICATE) {
                if (earlier.state() != LoadState.LOST || !isInStore(duplicate)) {
                    return;
                }
            } else if (earlier.rows() > 0) {
                break;
            }
        }
        NO_SILENT_LOSS.require(false, () -> name(duplicate) + " is a duplicate of nothing that stands");
    }

    /** A version that was overwritten or deleted before anybody looked has left no trace to record. */
    private void checkAccountedFor(SimulatedTable.Upload upload) {
        List<Load> own = loads.values().stream()
                .filter(load -> load.source().staged() && load.key().equals(upload.key()))
                .filter(load ->
                        load.source().uploadedAt().equals(upload.version().modifiedAt()))
                .toList();
        EXACTLY_ONCE.require(own.size() <= 1, () -> upload + " has " + own.size() + " loads");
        NO_SILENT_LOSS.require(!own.isEmpty() || !isInStore(upload.version()), () -> upload + " has no load");
        for (Load load : own) {
            NO_SILENT_LOSS.require(
                    load.state() == LoadState.LOST
                            || load.source().content().equals(upload.text().content()),
                    () -> name(load) + " has the content of another version");
        }
    }

    private boolean isResend(Load load, String policy) {
        return table.onResend.equals(policy)
                && load.source().staged()
                && earlierOfItsKey(load).stream().anyMatch(earlier -> earlier.rows() > 0);
    }

    /** Newest first. */
    private List<Load> earlierOfItsKey(Load load) {
        return loads.headMap(load.id(), false).descendingMap().values().stream()
                .filter(earlier -> earlier.key().equals(load.key()))
                .toList();
    }

    private boolean isInStore(Load load) {
        return isInStore(load.source().object());
    }

    private boolean isInStore(ObjectVersion version) {
        return world.store.versions(version.key()).contains(version);
    }

    private InputText textOf(Load load) {
        return Objects.requireNonNull(table.textsByContent.get(load.source().content()), name(load));
    }
}
