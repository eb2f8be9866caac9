package dev.inlet.recover;

import dev.inlet.host.Host;
import dev.inlet.ledger.Stored;
import dev.inlet.ledger.StreamState;
import dev.inlet.port.Hint;
import dev.inlet.port.Outage;
import dev.inlet.recover.Repair.Kind;
import dev.inlet.stream.Keeper;
import dev.inlet.stream.Standing;
import dev.inlet.table.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The sweep's look at streams. It finds what a lost hint or another engine's commit has left waiting. */
record StreamWatch(Host host, boolean dryRun) {
    List<Repair> check(Optional<TableName> only) {
        Keeper keeper = new Keeper(host);
        List<Repair> repairs = new ArrayList<>();
        for (Stored<StreamState> stream : keeper.concerning(only)) {
            TableName source = stream.value().source();
            try {
                Standing standing = keeper.assess(stream);
                if (!dryRun && keeper.needsAttention(standing)) {
                    host.queue().send(new Hint.Consume(source));
                }
                findingOf(standing).ifPresent(repairs::add);
            } catch (RuntimeException error) {
                Optional<Outage> outage = Outage.behind(error);
                repairs.add(new Repair(
                        source,
                        outage.isPresent() ? Kind.OUTAGE : Kind.ERROR,
                        "stream " + stream.value().name() + ": "
                                + Troubles.describe(outage.isPresent() ? outage.get() : error),
                        Repair.NO_ACTION + "the next sweep tries again"));
            }
        }
        return repairs;
    }

    /** Whoever consumes a stream by hand hears of its trouble then. */
    private static Optional<Repair> findingOf(Standing standing) {
        StreamState stream = standing.stream();
        if (stream.into() != null && standing.trouble() != null) {
            return Optional.of(new Repair(
                    stream.into().table(),
                    Kind.STOPPED_STREAM,
                    "the stream " + stream.name() + " from " + stream.source() + " is " + standing.state(),
                    Repair.NO_ACTION + "\"inlet stream show " + stream.name() + "\" says why, and what to do"));
        }
        return standing.isDue()
                ? Optional.of(new Repair(
                        stream.source(),
                        Kind.UNCONSUMED_CHANGES,
                        "changes for the stream " + stream.name(),
                        "call a writer"))
                : Optional.empty();
    }
}
