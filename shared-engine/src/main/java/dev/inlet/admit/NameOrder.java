package dev.inlet.admit;

import dev.inlet.table.InletOption;
import dev.inlet.table.InletOptions;
import java.util.Optional;

/**
 * The order of a table with {@code inlet.order = name}. Each key has a rank, and ranks sort as listings do: a section, as
 * one digit, and then the key.
 */
public enum NameOrder {
    PLAIN,
    /** The files of a full load, {@code LOAD00000001.csv}, come before those of changes, whose names are times. */
    DMS;

    private static final String FULL_LOAD = "LOAD";
    private static final char FIRST = '0';
    private static final char REST = '1';

    public static Optional<NameOrder> of(InletOptions options) {
        if (options.is(InletOption.FORMAT, "dms")) {
            return options.is(InletOption.ORDER, "upload") ? Optional.empty() : Optional.of(DMS);
        }
        return options.is(InletOption.ORDER, "name") ? Optional.of(PLAIN) : Optional.empty();
    }

    public String rankOf(String key) {
        return (this == DMS && key.startsWith(FULL_LOAD) ? FIRST : REST) + key;
    }

    public static String keyOf(String rank) {
        return rank.substring(1);
    }

    /** The lowest rank that there can be. */
    public String start() {
        return this == DMS ? FIRST + FULL_LOAD : startOfRest();
    }

    /** Where the last section starts. A listing by name must begin again there. */
    public static String startOfRest() {
        return String.valueOf(REST);
    }
}
