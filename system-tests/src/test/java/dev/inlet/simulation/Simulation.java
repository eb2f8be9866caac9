package dev.inlet.simulation;

import dev.inlet.ledger.Commits;
import dev.inlet.ledger.Stored;
import dev.inlet.ledger.TableLedger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** One seed: a storm, in which the activities meet the faults; then sweeps until all has drained; then the books. */
final class Simulation {
    /** Each attempt at a deadly file takes one, and a seed may have a few such files. */
    private static final int MAX_SWEEPS = 120;

    /** What a run came to. */
    record Result(long seed, Optional<Throwable> failure, Map<Fault, Long> faults, Trace trace) {
        void requirePass() {
            if (failure.isPresent()) {
                throw new AssertionError(
                        "Seed " + seed + " fails; scripts/soak --trace " + seed + " replays it. "
                                + failure.get().getMessage(),
                        failure.get());
            }
        }
    }

    private final World world;
    private final Sweeps sweeps;
    private final Operators operators;
    private final Chores chores;
    private final Feeds feeds;
    private final List<Activity> activities;
    private final List<Auditor> auditors = new ArrayList<>();

    private Simulation(World world) {
        this.world = world;
        sweeps = new Sweeps(world);
        operators = new Operators(world);
        chores = new Chores(world);
        feeds = new Feeds(world, sweeps);
        activities = List.of(
                new Producers(world), new Changers(world), sweeps, operators, new OtherEngine(world), chores, feeds);
    }

    static Result run(long seed) {
        World world = new World(seed);
        Optional<Throwable> failure = Optional.empty();
        try (Scheduler scheduler = world.scheduler) {
            new Simulation(world).play(scheduler);
        } catch (AssertionError | RuntimeException broken) {
            failure = Optional.of(broken);
        }
        return new Result(seed, failure, world.storm.counts(), world.trace);
    }

    private void play(Scheduler scheduler) {
        for (String name : world.dice.chance(0.3) ? List.of("a", "b") : List.of("a")) {
            SimulatedTable table = new SimulatedTable(world, name);
            world.tables.add(table);
            auditors.add(new Auditor(world, table));
        }
        boolean oneIsBroken = world.tables.size() > 1 && world.storm.strikes(Fault.TABLE_DENIED, 0.5);
        if (oneIsBroken) {
            scheduler.after(
                    world.busyMoment(),
                    () -> world.storm.deny(world.tables.get(0).folder()));
        }
        active().forEach(activity -> world.storm.atEachStall(activity::meetStalled));
        rage(scheduler);
        if (world.dice.chance(0.3)) {
            // Whatever the first storm has left, unfinished work too, is old enough for expiry and cleaning in the
            // next.
            scheduler.after(Duration.ofDays(2), world.storm::riseAgain);
            scheduler.runUntilIdle();
            rage(scheduler);
        }
        if (oneIsBroken) {
            drain(world.tables.subList(1, world.tables.size()), Promise.CONTAINED_FAILURE);
            world.storm.deny(null);
        }
        drain(world.tables, Promise.NOTHING_TO_BABYSIT);
        feeds.closeBooks();
        if (world.storm.isSecond()) {
            chores.tidyUp();
        }
        world.tables.forEach(operators::verify);
        scheduler.runUntilIdle();
        auditors.forEach(Auditor::closeBooks);
    }

    private Stream<Activity> active() {
        return activities.stream()
                .filter(activity -> !world.hasPhotos || Photos.ACTIVITIES.contains(activity.getClass()));
    }

    private void rage(Scheduler scheduler) {
        active().forEach(Activity::plan);
        scheduler.after(Storm.LENGTH.plus(Storm.MAX_SKEW), () -> {});
        scheduler.runUntilIdle();
        world.fleet.retireInstances();
    }

    private void drain(List<SimulatedTable> tables, Promise atStake) {
        Duration leasesOver = world.settings.lease().plus(Storm.MAX_SKEW);
        int round = 0;
        do {
            atStake.require(++round <= MAX_SWEEPS, () -> "work is left, long after the faults have stopped");
            world.trace.add("", "DRAIN round " + round);
            tables.forEach(this::skipStopper);
            if (!world.storm.isCalm()) {
                sweeps.sweep(leasesOver);
            }
            world.scheduler.runUntilIdle();
        } while (!tables.stream().allMatch(this::isDrained));
    }

    private void skipStopper(SimulatedTable table) {
        TableLedger ledger = new TableLedger(world.ledger, table.name);
        ledger.stop()
                .get()
                .flatMap(stop -> ledger.loads().get(stop.value().load()))
                .ifPresent(failed -> operators.skip(table, failed.value().key()));
    }

    private boolean isDrained(SimulatedTable table) {
        TableLedger ledger = new TableLedger(world.ledger, table.name);
        return ledger.queue().first(1).isEmpty()
                && ledger.batches().first(1).isEmpty()
                && ledger.commits()
                        .get()
                        .map(Stored::value)
                        .map(Commits::intent)
                        .isEmpty();
    }
}
