package dev.inlet.claim;

import dev.inlet.admit.NameOrder;
import dev.inlet.admit.Predecessors;
import dev.inlet.host.Host;
import dev.inlet.ledger.Batch;
import dev.inlet.ledger.Change;
import dev.inlet.ledger.Claims;
import dev.inlet.ledger.Load;
import dev.inlet.ledger.LoadState;
import dev.inlet.ledger.Names;
import dev.inlet.ledger.RecordFormat;
import dev.inlet.ledger.Stored;
import dev.inlet.rows.Fault;
import dev.inlet.rows.LoadFaults;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What to do with the head of a table's queue.
 *
 * @param taken the loads of the next batch: small files that fill one part, or one load of another size or origin
 * @param refused files that end here: resent, or out of the order of names
 * @param again when to claim for the loads behind these; empty if there are none, or if they wait for a load whose end
 *     will send the hint
 */
record Pick(List<Stored<Load>> taken, List<Refusal> refused, Optional<Duration> again) {
    /** The loads are copied into the batch's ledger item, which must also hold its parts. */
    private static final int MAX_RECORD_BYTES = 200 * 1024;

    /** Each takes three of a transaction's writes. */
    private static final int MAX_REFUSALS = 32;

    record Refusal(Stored<Load> queued, Load ended) {}

    static Pick from(List<Stored<Load>> queued, Claims claims, TableRules rules, Predecessors predecessors, Host host) {
        String lastRank = claims.lastRank();
        List<Stored<Load>> taken = new ArrayList<>();
        List<Refusal> refused = new ArrayList<>();
        long inputBytes = 0;
        long recordBytes = 0;
        for (Stored<Load> entry : queued) {
            Load load = entry.value();
            if (lastRank != null && rules.goesByName() && !mayFollow(load, lastRank)) {
                if (refused.size() == MAX_REFUSALS) {
                    break;
                }
                Fault fault = LoadFaults.outOfOrder(load.table(), NameOrder.keyOf(lastRank));
                refused.add(new Refusal(entry, load.ended(LoadState.FAILED, fault)));
                continue;
            }
            Duration unsettled = unsettled(load, rules, host);
            if (!unsettled.isZero()) {
                return new Pick(taken, refused, Optional.of(unsettled));
            }
            Optional<Load> earlier = resentOver(load, rules, predecessors);
            if (earlier.isPresent() && earlier.get().state().isPending()) {
                return new Pick(taken, refused, Optional.empty());
            }
            if (rules.ordered(load) && overtakesItsKey(load, taken, predecessors)) {
                return new Pick(taken, refused, Optional.of(Duration.ZERO));
            }
            inputBytes += load.source().size();
            recordBytes += RecordFormat.sizeOf(load);
            boolean full = taken.size() == Batch.MAX_LOADS
                    || refused.size() == MAX_REFUSALS
                    || (!taken.isEmpty()
                            && (!mayShare(taken.get(0).value(), load, rules)
                                    || inputBytes > rules.batchBytes(host.settings())
                                    || recordBytes > MAX_RECORD_BYTES));
            if (full) {
                return new Pick(taken, refused, Optional.of(Duration.ZERO));
            }
            earlier.ifPresentOrElse(
                    loaded -> refused.add(new Refusal(entry, refuse(load, loaded, rules))), () -> taken.add(entry));
            lastRank = greaterRank(lastRank, load);
        }
        return new Pick(taken, refused, Optional.empty());
    }

    static @Nullable String greaterRank(@Nullable String lastRank, Load load) {
        String rank = load.rank();
        return rank == null || (lastRank != null && Names.ORDER.compare(lastRank, rank) > 0) ? lastRank : rank;
    }

    /** The last name may come again if nothing of it stands, as when it failed. The command's files may always come. */
    private static boolean mayFollow(Load load, String lastRank) {
        String rank = load.rank();
        return rank == null
                || !load.source().staged()
                || Names.ORDER.compare(rank, lastRank) > 0
                || (rank.equals(lastRank) && load.previous() == null);
    }

    /** Loads with a rank go back to the queue only behind a failed one that has a rank, from which the order goes on. */
    private static boolean mayShare(Load first, Load next, TableRules rules) {
        Change change = rules.changeOf(first);
        return first.source().isPlainFile()
                && next.source().isPlainFile()
                && (first.rank() == null) == (next.rank() == null)
                && !change.runsAlone()
                && change.equals(rules.changeOf(next));
    }

    /** How much longer the load waits for earlier uploads whose events are still on their way. */
    private static Duration unsettled(Load load, TableRules rules, Host host) {
        Duration settling = host.settings().settlingTime();
        Duration waited =
                Duration.between(load.admittedAt(), host.clock().now()).abs();
        return rules.ordered(load) && load.source().staged() && load.rank() == null && waited.compareTo(settling) < 0
                ? settling.minus(waited)
                : Duration.ZERO;
    }

    /** A range is no snapshot: it can miss an upload that is admitted while it is read, and yet show the key's next. */
    private static boolean overtakesItsKey(Load load, List<Stored<Load>> taken, Predecessors predecessors) {
        return predecessors
                .standing(load.previous())
                .map(Stored::value)
                .filter(earlier -> earlier.state().isPending())
                .filter(earlier ->
                        taken.stream().noneMatch(entry -> entry.value().id().equals(earlier.id())))
                .flatMap(earlier -> predecessors.ledger().queue().get(earlier.place()))
                .isPresent();
    }

    /**
     * The load whose rows this one would repeat. That is known only once it has ended: a producer's correction of a file
     * that is about to fail is no resend.
     */
    private static Optional<Load> resentOver(Load load, TableRules rules, Predecessors predecessors) {
        if (!load.source().staged() || rules.onResend(load).equals("load")) {
            return Optional.empty();
        }
        Optional<Load> earlier = predecessors.standing(load.previous()).map(Stored::value);
        while (earlier.isPresent()
                && earlier.get().state() == LoadState.LOADED
                && earlier.get().rows() == 0) {
            earlier = predecessors.standing(earlier.get().previous()).map(Stored::value);
        }
        return earlier;
    }

    private static Load refuse(Load load, Load loaded, TableRules rules) {
        if (load.source().hasContentOf(loaded.source())) {
            return load.in(LoadState.DUPLICATE);
        }
        return rules.onResend(load).equals("ignore")
                ? load.ended(LoadState.SKIPPED, LoadFaults.resendIgnored())
                : load.ended(LoadState.FAILED, LoadFaults.resent(load.table()));
    }
}
