package dev.inlet.paimon.cache;

import java.util.Locale;

/** The requests that a policy may send to a target. No other ever goes there. */
public enum Operation {
    READ,
    /** A file's size and time. */
    META,
    EXISTS,
    WRITE;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
