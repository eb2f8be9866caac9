package dev.inlet.stream;

import java.util.Objects;

/** A stream cannot go on until its user acts. The message says why, and what to do. */
public final class StoppedStream extends RuntimeException {
    private static final long serialVersionUID = 1;

    StoppedStream(Standing standing) {
        super(Objects.requireNonNullElse(standing.trouble(), standing.stream().source() + " was dropped."));
    }
}
