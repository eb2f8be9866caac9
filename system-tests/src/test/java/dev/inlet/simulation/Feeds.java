package dev.inlet.simulation;

import static dev.inlet.simulation.Promise.EXACTLY_ONCE;
import static dev.inlet.simulation.Promise.NOTHING_TO_BABYSIT;

import dev.inlet.ledger.Load;
import dev.inlet.ledger.LoadState;
import dev.inlet.ledger.Origin;
import dev.inlet.ledger.Stored;
import dev.inlet.ledger.TableLedger;
import dev.inlet.paimon.change.ChangeRange;
import dev.inlet.paimon.change.StreamType;
import dev.inlet.read.Query;
import dev.inlet.read.Selection;
import dev.inlet.read.TableRows;
import dev.inlet.stream.InvalidStream;
import dev.inlet.stream.Standing;
import dev.inlet.stream.Streams;
import dev.inlet.table.TableName;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.types.DataTypes;

/** In some seeds, a min-delta stream feeds a copy of a table. People consume it by hand as well, and void its intents. */
final class Feeds implements Activity {
    private static final String STREAM = "s";
    private static final TableName COPY = new TableName("db", "copy");
    private static final int MAX_SWEEPS = 20;

    private final World world;
    private final Sweeps sweeps;
    private final boolean wanted;
    private Optional<SimulatedTable> source = Optional.empty();

    Feeds(World world, Sweeps sweeps) {
        this.world = world;
        this.sweeps = sweeps;
        this.wanted = world.dice.chance(Boolean.getBoolean("inlet.simulation.streams") ? 1 : 0.12);
    }

    @Override
    public void plan() {
        if (wanted && source.isEmpty()) {
            source = Optional.of(world.anyTable())
                    .filter(table -> world.catalog.find(table.name).isPresent());
            // The rows of an append table can be taken away too, and its copy must be able to say so.
            source.filter(table -> !table.keyed)
                    .ifPresent(table -> world.catalog.create(
                            COPY,
                            Schema.newBuilder()
                                    .column("_change", DataTypes.STRING())
                                    .build()));
        }
        if (source.isPresent()) {
            create(world.dice.chance(0.6) ? Duration.ZERO : world.busyMoment());
            for (int left = world.dice.between(0, 3); left > 0; left--) {
                consume(world.busyMoment());
            }
        }
    }

    @Override
    public void meetStalled(Duration leaseOver) {
        if (source.isPresent() && world.dice.chance(0.4)) {
            consume(world.dice.upTo(leaseOver));
            world.fleet.invoke(leaseOver, "void " + COPY, (engine, invocation) -> engine.operator(invocation)
                    .voidIntent(COPY));
        }
    }

    /** For when the source has drained. Sweeps alone bring the copy level with it. */
    void closeBooks() {
        if (source.isEmpty()) {
            return;
        }
        create(Duration.ZERO);
        world.scheduler.runUntilIdle();
        for (int round = 1; !isLevel(); round++) {
            NOTHING_TO_BABYSIT.require(round <= MAX_SWEEPS, () -> "the stream does not drain");
            sweeps.sweep(world.settings.lease().plus(Storm.MAX_SKEW));
            world.scheduler.runUntilIdle();
        }
        Map<Map<String, Object>, Integer> wantedRows = rowsOf(source.get().name);
        Map<Map<String, Object>, Integer> copied = rowsOf(COPY);
        EXACTLY_ONCE.require(copied.equals(wantedRows), () -> COPY + " holds " + copied + ", not " + wantedRows);
        checkNoRangeTwice();
    }

    private void create(Duration delay) {
        var request = new Streams.Request(
                STREAM,
                source.orElseThrow().name,
                StreamType.MIN_DELTA,
                true,
                Optional.of(COPY),
                Selection.ALL,
                Streams.USUAL_MAX_AGE);
        act(delay, "create the stream", (engine, invocation) -> engine.streams().create(request));
    }

    private void consume(Duration delay) {
        act(delay, "consume", (engine, invocation) -> engine.streams()
                .consume(STREAM, Optional.empty(), Selection.ALL));
    }

    private void act(Duration delay, String what, Instance.Work work) {
        world.fleet.invoke(delay, what, (engine, invocation) -> {
            try {
                work.run(engine, invocation);
            } catch (InvalidStream thereOrNotYet) {
                world.trace.add(invocation.owner(), thereOrNotYet.getMessage());
            }
        });
    }

    private boolean isLevel() {
        AtomicBoolean level = new AtomicBoolean();
        world.fleet.invoke(Duration.ZERO, "show the stream", (engine, invocation) -> {
            Standing standing = engine.streams().show(STREAM);
            NOTHING_TO_BABYSIT.require(standing.trouble() == null, standing::trouble);
            level.set(standing.state() == Standing.State.OK && !standing.hasData());
        });
        world.scheduler.runUntilIdle();
        return level.get();
    }

    /** A copy with a primary key would not show it. */
    private void checkNoRangeTwice() {
        long end = 0;
        List<Load> loads = new TableLedger(world.ledger, COPY)
                .loads()
                .all()
                .map(Stored::value)
                .sorted(Comparator.comparingLong(load -> rangeOf(load).to().id()))
                .toList();
        for (Load load : loads) {
            ChangeRange range = rangeOf(load);
            EXACTLY_ONCE.require(
                    load.state() == LoadState.LOADED
                            && (range.initial() ? 0 : range.from().id()) >= end,
                    () -> LoadAudit.name(load) + " is " + load.state() + ", or overlaps the range before it");
            end = range.to().id();
        }
    }

    private static ChangeRange rangeOf(Load load) {
        return ((Origin.Range) load.source().origin()).changes();
    }

    /** How often each row is there, without its nulls. A row that says "delete" counts against its like. */
    private Map<Map<String, Object>, Integer> rowsOf(TableName table) {
        TableRows rows = new TableRows(world.catalog.find(table).orElseThrow(), Query.ALL);
        Map<Map<String, Object>, Integer> counts = new HashMap<>();
        rows.forEachWhile(() -> true, values -> {
            Map<String, Object> row = new TreeMap<>();
            for (int column = 0; column < values.size(); column++) {
                if (values.get(column) != null) {
                    row.put(rows.columns().get(column).name(), values.get(column));
                }
            }
            int sign = "delete".equals(row.remove("_change")) ? -1 : 1;
            counts.merge(row, sign, (one, other) -> one + other == 0 ? null : one + other);
        });
        return counts;
    }
}
