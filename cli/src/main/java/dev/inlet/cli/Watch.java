package dev.inlet.cli;

import dev.inlet.ledger.Load;
import dev.inlet.port.Outage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;

/** {@code run --watch}: sweeps again and again while other threads do the work. It outlives any error, and says each once. */
final class Watch implements Attention {
    private static final Duration QUIET_TIME = Duration.ofSeconds(1);
    private static final Duration SHORTEST_PAUSE = Duration.ofMillis(500);
    /** However full staging is, listing it takes at most a fifth of one core. */
    private static final int PAUSE_PER_SWEEP = 4;

    private final Call call;
    private final LoadReport report;
    private final Queue<Load> ended = new ConcurrentLinkedQueue<>();
    private final AtomicReference<String> lastError = new AtomicReference<>("");
    private Set<String> findings = Set.of();

    Watch(Call call) {
        this.call = call;
        this.report = new LoadReport(call);
    }

    int untilStopped(Duration choresAfter) {
        try (Place place = call.open(this);
                Schedules schedules = new Schedules(call, place)) {
            place.engine();
            place.keepWorking(this::failed);
            schedules.start(choresAfter);
            call.console().note("Watching for staged files. Ctrl-C stops it, and loses nothing.");
            while (true) {
                long start = System.nanoTime();
                sweep(place);
                Duration pause = Duration.ofNanos(System.nanoTime() - start).multipliedBy(PAUSE_PER_SWEEP);
                Pause.sleep(pause.compareTo(SHORTEST_PAUSE) > 0 ? pause : SHORTEST_PAUSE);
            }
        } catch (CancellationException stopped) {
            return Exit.DONE;
        }
    }

    private void sweep(Place place) {
        try {
            Set<String> now = place.engine().recover(Optional.empty(), false, place.invocation()).stream()
                    .filter(Repairs::needsAttention)
                    .map(Repairs::describe)
                    .collect(Collectors.toSet());
            now.stream().filter(finding -> !findings.contains(finding)).forEach(call.console()::note);
            findings = now;
            List<Load> finished = new ArrayList<>();
            for (Load load = ended.poll(); load != null; load = ended.poll()) {
                finished.add(load);
            }
            place.engine().operator(place.invocation()).discardUploads(finished);
        } catch (Outage outage) {
            failed(outage);
        }
    }

    private void failed(Throwable error) {
        if (!lastError.getAndSet(error.toString()).equals(error.toString())) {
            call.failures().report(error);
        }
    }

    @Override
    public Duration quietTime() {
        return QUIET_TIME;
    }

    @Override
    public void ended(Load load) {
        report.add(load);
        ended.add(load);
    }
}
