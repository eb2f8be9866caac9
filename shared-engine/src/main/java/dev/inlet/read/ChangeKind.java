package dev.inlet.read;

import java.util.Locale;

/** What a row of a stream stands for. */
public enum ChangeKind {
    INSERT,
    UPDATE_BEFORE,
    UPDATE_AFTER,
    DELETE;

    boolean retracts() {
        return this == UPDATE_BEFORE || this == DELETE;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
