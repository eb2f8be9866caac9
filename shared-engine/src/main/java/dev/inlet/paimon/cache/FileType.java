package dev.inlet.paimon.cache;

import java.util.Locale;

/** The kinds of file that Paimon writes once, as the options name them. */
public enum FileType {
    META,
    DATA,
    BUCKET_INDEX,
    GLOBAL_INDEX,
    FILE_INDEX;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
