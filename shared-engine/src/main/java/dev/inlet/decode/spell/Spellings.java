package dev.inlet.decode.spell;

import java.util.function.Supplier;

/**
 * How one file spells its values.
 *
 * @param survey reads the whole file when it is first asked, which clean files never do
 * @param doubtsPoints whether the dialect is one in which 1.234 may well mean 1234
 * @param meansEmptyText whether an empty string is surely not how the writer spells null
 */
public record Spellings(Conventions conventions, Supplier<Clues> survey, boolean doubtsPoints, boolean meansEmptyText) {
    public Spellings(Conventions conventions, Supplier<Clues> survey, boolean doubtsPoints) {
        this(conventions, survey, doubtsPoints, false);
    }

    /** For values that stand outside any file, such as defaults. */
    public static Spellings withoutFile(Conventions conventions) {
        return new Spellings(conventions, Clues::new, false);
    }

    public Spelling of(String column) {
        return new Spelling(this, column);
    }
}
