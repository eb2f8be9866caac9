package dev.inlet.decode.csv;

import dev.inlet.decode.spell.IsoTime;
import dev.inlet.decode.spell.SpelledNumber;
import dev.inlet.decode.spell.Words;
import dev.inlet.decode.value.Scalar;
import dev.inlet.decode.value.Scalar.Kind;
import java.util.regex.Pattern;

/** What the text of a cell shows about the kind of its row. */
final class Labels {
    static final int LONGEST_TOTAL = 24;

    private static final Pattern TOTAL = Pattern.compile(
            "(?i)(?:grand |sub[- ]?|zwischen|gesamt)?(?:total[es]?|sum|summe|somme|suma|totaal|gesamt|insgesamt) ?:?");
    private static final Pattern NOTE = Pattern.compile("(?is)(?:sources?|notes?|quelle) ?:.*");
    private static final Pattern ROW_COUNT = Pattern.compile("(?i)\\(\\d+ rows?(?: affected)?\\)");
    private static final Pattern NO_VALUE =
            Pattern.compile("(?i)[(\\[](?:null|none|n/?a|blank|empty|missing|unknown|not set|redacted|hidden)[)\\]]");
    private static final String MEASURE =
            "(?:[kcmµμnMG]?(?:m|g|s|[lL]|W|Wh|V|A|Pa|Hz|B|J)|hPa|k?cal|bar|ppm|mol|min|h|hrs?|sec|t"
                    + "|ha|km|mi|ft|lbs?|oz|mph|kph|rpm|deg|deg ?[CF]|°[CF]?|K|pcs|units|count|days|hours|years|percent"
                    + "|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|[%‰\\p{Sc}])[23²³]?";
    private static final Pattern UNIT = Pattern.compile("\\[\\p{L}[^,\\]]{0,15}]|\\(\\D{1,16}\\)|[(\\[]?" + MEASURE
            + "(?: ?/ ?" + MEASURE + "){0,2}[)\\]]?" + "|(?i:yyyy.mm.dd.*|dd.mm.yy.*|mm.dd.yy.*|hh:mm.*)");

    private Labels() {}

    static boolean isValue(String cell) {
        if (cell.isEmpty() || cell.charAt(0) > '9') {
            return false;
        }
        Scalar text = Scalar.of(Kind.CELL, cell);
        return SpelledNumber.read(cell) != null || IsoTime.read(text.bytes, text.from, text.to, new Scalar());
    }

    /** Also an amount with its sign, or a date in any spelling. */
    static boolean isFigure(String cell) {
        return !cell.isEmpty()
                && (Character.isDigit(cell.charAt(0)) || isValue(cell) || cell.matches("\\p{Sc} ?-?\\d.*"));
    }

    /** One dash for no unit, or the rule that SQL tools draw under a header. */
    static boolean isDashes(String cell) {
        return !cell.isEmpty() && cell.chars().allMatch(c -> c == '-' || c == '–');
    }

    static boolean isNothing(String cell) {
        return isDashes(cell) || Words.isNull(Scalar.of(Kind.CELL, cell));
    }

    /** Spares the pattern nearly every cell. */
    static boolean mayStartTotal(byte first) {
        return "tsgzi ".indexOf(first | 0x20) >= 0;
    }

    static boolean isTotal(String cell) {
        return TOTAL.matcher(cell).matches();
    }

    static boolean isNote(String cell) {
        return NOTE.matcher(cell).matches();
    }

    /** How SQL tools end their output. */
    static boolean isRowCount(String cell) {
        return ROW_COUNT.matcher(cell).matches();
    }

    static boolean isUnit(String cell) {
        return UNIT.matcher(cell).matches() && !NO_VALUE.matcher(cell).matches();
    }
}
