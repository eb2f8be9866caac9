package dev.inlet.cli;

import dev.inlet.maintain.Chore;
import dev.inlet.maintain.Report;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Runs the chores for {@code run --watch}, on a thread of their own so that no load waits for one. */
final class Schedules implements AutoCloseable {

    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor(work -> {
        Thread daemon = new Thread(work, "inlet-schedules");
        daemon.setDaemon(true);
        return daemon;
    });

    private final Call call;
    private final Place place;

    Schedules(Call call, Place place) {
        this.call = call;
        this.place = place;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The task reports its own errors.
    void start(Duration firstDelay) {
        for (Chore chore : Chore.SCHEDULED) {
            thread.scheduleWithFixedDelay(
                    () -> run(chore),
                    firstDelay.toSeconds(),
                    chore.pace().schedule().toSeconds(),
                    TimeUnit.SECONDS);
        }
    }

    /** Standard output is for loads alone. */
    private void run(Chore chore) {
        try {
            for (Report report : place.engine().maintenance().runScheduled(chore, place.invocation())) {
                if (report.isFault()) {
                    call.console().note(report.table() + ": " + chore.name() + " failed. " + report.note());
                } else if (!report.foundNothing()) {
                    call.console().note(ChoreReport.describe(report));
                }
            }
        } catch (RuntimeException | OutOfMemoryError error) {
            call.failures().report(error);
        }
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }
}
