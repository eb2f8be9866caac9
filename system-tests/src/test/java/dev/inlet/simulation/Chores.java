package dev.inlet.simulation;

import dev.inlet.local.SystemClock;
import dev.inlet.maintain.Chore;
import dev.inlet.maintain.Report;
import dev.inlet.maintain.Tags;
import dev.inlet.paimon.maintain.TagFiles;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.paimon.table.FileStoreTable;

/** The schedules of compact, expire and clean-orphans, and people who run them by hand, and who tag. */
final class Chores implements Activity {
    private final World world;
    private int tags;

    Chores(World world) {
        this.world = world;
    }

    @Override
    public void plan() {
        // Only what an earlier storm has left is old enough to be deleted.
        for (int left = world.dice.between(0, world.storm.isSecond() ? 8 : 2); left > 0; left--) {
            world.scheduler.after(world.busyMoment(), this::act);
        }
    }

    @Override
    public void meetStalled(Duration leaseOver) {
        if (world.dice.chance(world.storm.isSecond() ? 0.4 : 0.1)) {
            world.scheduler.after(leaseOver, this::act);
        }
    }

    /** In calm weather and long after the last load, the chores must succeed, and leave no file that nothing names. */
    void tidyUp() {
        world.scheduler.after(Duration.ofDays(2), () -> {});
        world.scheduler.runUntilIdle();
        for (Chore chore : List.of(new Chore.Expire(), new Chore.CleanOrphans(Duration.ofDays(1)))) {
            world.fleet.invoke(Duration.ZERO, chore.toString(), (engine, invocation) -> engine.maintenance()
                    .run(chore, Optional.empty(), false, invocation)
                    .forEach(report -> Promise.NOTHING_TO_BABYSIT.require(!report.isFault(), report::toString)));
            world.scheduler.runUntilIdle();
        }
        for (SimulatedTable table : world.tables) {
            world.catalog
                    .find(table.name)
                    .map(found -> (FileStoreTable) found.paimon())
                    .ifPresent(paimon -> {
                        long stored = world.store
                                .walk(table.folder())
                                .filter(file -> file.key().contains("/bucket-"))
                                .count();
                        long live = paimon.store().newScan().plan().files().size() + Photos.filesBeside(paimon);
                        Promise.NOTHING_TO_BABYSIT.require(
                                stored == live || paimon.tagManager().tagCount() > 0,
                                () -> table.name + " has " + stored + " data files, and needs " + live);
                    });
        }
    }

    private void act() {
        SimulatedTable table = world.anyTable();
        if (world.dice.chance(0.12)) {
            tag(table, "t" + tags++ % 2);
            return;
        }
        Chore chore = world.dice.chance(world.storm.isSecond() ? 0.3 : 0.8)
                ? new Chore.Compact(world.dice.chance(0.6))
                : world.dice.oneOf(List.of(new Chore.Expire(), new Chore.CleanOrphans(Duration.ofHours(1))));
        boolean scheduled = world.dice.chance(0.3);
        world.fleet.invoke(Duration.ZERO, chore + (scheduled ? "" : " " + table.name), (engine, invocation) -> {
            List<Report> reports = scheduled
                    ? engine.maintenance().runScheduled(chore, invocation)
                    : engine.maintenance().run(chore, Optional.of(table.name), false, invocation);
            reports.forEach(report -> world.trace.add(
                    invocation.owner(),
                    "REPORT " + report.state() + ", " + report.files() + " files, " + report.counts()));
        });
    }

    /** Creates the tag, or drops it if it is there. */
    private void tag(SimulatedTable table, String name) {
        world.catalog
                .find(table.name)
                .filter(found -> found.paimon().latestSnapshot().isPresent())
                .ifPresent(found -> {
                    Tags ofTable = new Tags(found, new SystemClock());
                    world.trace.add("", "TAG " + name + " of " + table.name);
                    if (new TagFiles(found).names().contains(name)) {
                        ofTable.drop(name);
                    } else {
                        ofTable.create(name, Optional.empty());
                    }
                });
    }
}
