package dev.inlet.cli;

import dev.inlet.ledger.Load;
import dev.inlet.ledger.LoadState;
import dev.inlet.read.Selection;
import dev.inlet.stream.Standing;
import dev.inlet.stream.Streams;
import dev.inlet.table.TableName;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Sees a stream's ranges through. */
record Consuming(Call call, Place place, String name) {
    /** Consumes the next range, after any that a rival or a killed command has under way. Returns the exit code. */
    int consume(Optional<TableName> into, Selection selection, boolean wait) {
        while (true) {
            Streams.Next next = streams().consume(name, into, selection);
            if (next instanceof Streams.Next.UnderWay earlier) {
                Load load = earlier.load();
                call.console()
                        .note(name + ": the load " + load.key() + " of " + load.table() + " was under way already.");
                if (!wait) {
                    return new Waiting(call, place, load.table()).report(List.of(load), false);
                }
                if (!new Waiting(call, place, load.table())
                        .until(() -> !stateOf(load).isPending())) {
                    return Exit.FAULT;
                }
            } else if (next instanceof Streams.Next.Admitted range) {
                int exit = new Waiting(call, place, range.load().table()).report(List.of(range.load()), wait);
                if (!wait || exit != Exit.DONE) {
                    return exit;
                }
                if (!range.partial()) {
                    return finish(range.load().table());
                }
            } else {
                TableName target = ((Streams.Next.Nothing) next).target();
                reportNothing(target);
                return wait ? finish(target) : Exit.DONE;
            }
        }
    }

    /** Waits for a stream that is consumed by itself to get to a snapshot. Returns the exit code. */
    int untilPast(long snapshot, TableName target) {
        boolean ended = new Waiting(call, place, target).until(() -> {
            Standing now = streams().show(name);
            return now.trouble() != null
                    || !now.hasData()
                    || (now.position() >= snapshot && !now.stream().position().initial());
        });
        String trouble = streams().show(name).trouble();
        if (trouble != null) {
            call.console().note(trouble);
        }
        return ended && trouble == null ? finish(target) : Exit.FAULT;
    }

    private int finish(TableName target) {
        streams().follow(name);
        return place.catalog().find(target).stream().allMatch(new Compactions(call, place)::untilRowsShow)
                ? Exit.DONE
                : Exit.FAULT;
    }

    /** In JSON it reads as a load of no rows, so that a script need not tell the two apart. */
    private void reportNothing(TableName target) {
        if (call.json()) {
            call.listing(
                            "table",
                            "key",
                            "state",
                            "rows",
                            "rejected",
                            "snapshot",
                            "late",
                            "uploaded_at",
                            "loaded_at",
                            "error")
                    .print(Arrays.asList(target, null, LoadState.LOADED, 0, 0, null, false, null, null, null));
        } else {
            call.console().line(name + ": nothing to consume.");
        }
    }

    private LoadState stateOf(Load load) {
        return place.engine()
                .history()
                .load(load.table(), load.id())
                .orElse(load)
                .state();
    }

    private Streams streams() {
        return place.engine().streams();
    }
}
