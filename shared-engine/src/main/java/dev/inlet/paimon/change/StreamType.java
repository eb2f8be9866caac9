package dev.inlet.paimon.change;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** Which changes a stream shows. */
public enum StreamType {
    /** The rows that each snapshot has inserted, whatever became of them. */
    APPEND_ONLY,
    /** The difference between the table at the range's start and at its end. */
    MIN_DELTA,
    /** The difference that each snapshot has made, in order. */
    DETAIL;

    @JsonValue
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
