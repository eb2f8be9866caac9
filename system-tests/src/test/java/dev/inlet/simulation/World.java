package dev.inlet.simulation;

import dev.inlet.host.Settings;
import dev.inlet.local.MemoryLedger;
import dev.inlet.paimon.PaimonCatalog;
import dev.inlet.port.Catalog;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** All that one seed runs in. The store, ledger and catalog here never fail; the engine sees them through instances. */
final class World {
    /** More than the storm is likely to spend on one part, so only a deadly file uses them up. */
    private static final int MAX_ATTEMPTS = 14;

    final boolean hasPhotos;
    final Dice dice;
    final Scheduler scheduler = new Scheduler();
    final Trace trace = new Trace(scheduler);
    final Mail mail = new Mail(this);
    final Storm storm;
    final MemoryStore store;
    final WatchedLedger ledger;
    final Catalog catalog;
    final Settings settings;
    final Fleet fleet;
    final List<SimulatedTable> tables = new ArrayList<>();

    World(long seed) {
        hasPhotos = seed % Photos.EVERY_NTH_SEED == 0;
        dice = new Dice(seed);
        storm = new Storm(dice, scheduler);
        store = new MemoryStore(dice.chance(0.5), dice.oneOf(List.of(3, 1000)), scheduler::now);
        ledger = new WatchedLedger(new MemoryLedger(dice.oneOf(List.of(2, 1000))));
        catalog = new PaimonCatalog(store, SimulatedTable.CATALOG_OPTIONS);
        settings = Settings.forFunctions()
                .withPartBytes(dice.oneOf(List.of(70, 150, 1 << 20)))
                .withSettlingTime(Duration.ofMillis(dice.oneOf(List.of(0, 1000))))
                .withMaxAttempts(MAX_ATTEMPTS);
        fleet = new Fleet(this, dice.chance(0.25));
    }

    SimulatedTable anyTable() {
        return dice.oneOf(tables);
    }

    /** Things happen in a few rushes, so that they meet, and while earlier invocations are still stalled. */
    Duration busyMoment() {
        return Duration.ofSeconds(dice.oneOf(List.of(0, 0, 2, 61, 125))).plus(dice.millisUpTo(300));
    }
}
