package dev.inlet.decode.source;

import dev.inlet.decode.value.Limits;
import dev.inlet.rows.BadInput;
import dev.inlet.rows.Fault;
import java.util.Locale;

/** The wording for faults that any format can have. */
public final class BadFiles {
    private BadFiles() {}

    public static BadInput of(String problem, String remedy) {
        return new BadInput(Fault.ofFile(problem, remedy));
    }

    public static BadInput at(long line, String problem, String remedy) {
        return new BadInput(new Fault(problem, remedy, line, null));
    }

    public static BadInput damaged(String format, String detail) {
        return of(
                "The " + format + " data is damaged or cut short: " + detail + ".",
                "Write the file again, and upload all of it.");
    }

    public static BadInput damaged(String format, Exception cause) {
        BadInput bad = damaged(format, "it cannot be decoded");
        bad.initCause(cause);
        return bad;
    }

    public static BadInput tooLarge(String what, long limitBytes, String remedy) {
        return of(what + " is over the limit of " + limitBytes / Limits.MB + " MB.", remedy);
    }

    public static BadInput recordTooLong(long line) {
        return at(
                line,
                "The record is over the limit of " + Limits.RECORD_BYTES / Limits.MB + " MB.",
                "Look for a quote or bracket that is never closed. If one JSON object holds all the rows, set"
                        + " inlet.json.root.");
    }

    public static BadInput tooManyColumns() {
        return of(
                String.format(Locale.ROOT, "The file is over the limit of %,d columns.", Limits.COLUMNS),
                "Put the rarely used ones into one MAP or VARIANT column.");
    }

    public static BadInput tooManyValues() {
        return of(
                String.format(Locale.ROOT, "A record is over the limit of %,d values.", Limits.RECORD_VALUES),
                "Split its lists over several records.");
    }

    public static BadInput tooDeep() {
        return of("The columns are nested over the limit of " + Limits.NESTING + " levels.", "Flatten them.");
    }

    public static BadInput unholdable(String column, String type) {
        return new BadInput(new Fault(
                "Paimon has no type that holds " + type + ".",
                "Cast the column to another type, or leave it out, and write the file again.",
                null,
                column));
    }
}
