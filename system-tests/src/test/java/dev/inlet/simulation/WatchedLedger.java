package dev.inlet.simulation;

import dev.inlet.port.Ledger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Tells of each transaction as it takes effect. */
final class WatchedLedger implements Ledger {
    private final Ledger real;
    private final List<Consumer<List<Write>>> listeners = new ArrayList<>();

    WatchedLedger(Ledger real) {
        this.real = real;
    }

    void afterEachTransaction(Consumer<List<Write>> listener) {
        listeners.add(listener);
    }

    @Override
    public Optional<Item> get(Key key) {
        return real.get(key);
    }

    @Override
    public Page range(Range range) {
        return real.range(range);
    }

    @Override
    public Outcome transact(List<Write> writes) {
        Outcome outcome = real.transact(writes);
        if (outcome == Outcome.APPLIED) {
            listeners.forEach(listener -> listener.accept(writes));
        }
        return outcome;
    }
}
