package dev.inlet.host;

import java.time.Duration;
import java.time.Instant;

/**
 * One call into the engine.
 *
 * @param owner names the process or function instance, in leases and logs
 * @param wrapUpAt from when the engine starts nothing new, and hands on what is left. The host leaves time after it for
 *     the buffered rows to be written.
 */
public record Invocation(String owner, Instant wrapUpAt) {
    private static final Duration MAX_RESERVE = Duration.ofSeconds(60);

    /** For a process that nothing will cut off. */
    public static Invocation unlimited(String owner) {
        return new Invocation(owner, Instant.MAX);
    }

    /** For a function that is killed after the time given: a third of it, a minute at most, is kept for wrapping up. */
    public static Invocation within(String owner, Instant now, Duration remaining) {
        Duration third = remaining.dividedBy(3);
        return new Invocation(owner, now.plus(remaining).minus(third.compareTo(MAX_RESERVE) < 0 ? third : MAX_RESERVE));
    }

    public boolean hasTimeAt(Instant now) {
        return now.isBefore(wrapUpAt);
    }

    public boolean hasDeadline() {
        return !wrapUpAt.equals(Instant.MAX);
    }
}
