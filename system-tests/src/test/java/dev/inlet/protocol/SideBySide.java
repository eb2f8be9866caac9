package dev.inlet.protocol;

import dev.inlet.ledger.Batch;
import dev.inlet.port.Hint;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Predicate;

/** Four real threads that take a rig's hints in random order, and each hint twice. */
record SideBySide(Rig rig, Random random) {
    private static final int WRITERS = 4;

    void workOff() throws Exception {
        workOff(hint -> false);
    }

    /** A compaction waits until no other work is left, so that its changelog covers all the loads at once. */
    void workOffCompactingLast() throws Exception {
        workOff(hint -> hint instanceof Hint.Convert convert && convert.ticket() == Batch.COMPACTION_TICKET);
    }

    private void workOff(Predicate<Hint> waits) throws Exception {
        ExecutorService writers = Executors.newFixedThreadPool(WRITERS);
        try {
            while (!rig.hints().isEmpty()) {
                List<Future<?>> running = new ArrayList<>();
                for (Hint hint : round(waits)) {
                    running.add(writers.submit(() -> rig.worker().handle(hint)));
                }
                for (Future<?> work : running) {
                    work.get();
                }
            }
        } finally {
            writers.shutdownNow();
        }
    }

    private List<Hint> round(Predicate<Hint> waits) {
        List<Hint> ready = new ArrayList<>(rig.hints());
        if (!ready.stream().allMatch(waits)) {
            ready.removeIf(waits);
        }
        List<Hint> round = new ArrayList<>();
        for (int taken = 0; taken < WRITERS && !ready.isEmpty(); taken++) {
            Hint hint = ready.remove(random.nextInt(ready.size()));
            rig.hints().remove(hint);
            round.addAll(List.of(hint, hint));
        }
        return round;
    }
}
