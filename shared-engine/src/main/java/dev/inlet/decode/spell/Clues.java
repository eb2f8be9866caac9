package dev.inlet.decode.spell;

import dev.inlet.decode.value.Names;
import dev.inlet.decode.value.Scalar;
import dev.inlet.decode.value.Scalar.Kind;
import dev.inlet.decode.value.Sink;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * What a survey of a whole file found about the spellings in each of its columns, as a set of bits. Columns are known
 * by a hash of their folded name, which keeps the stored form small; two that collide only pool their clues.
 */
public record Clues(Map<Integer, Integer> byColumn) {
    public static final int DECIMAL_POINT = 1;
    public static final int DECIMAL_COMMA = 1 << 1;

    /** Such as 1.234. */
    public static final int DOUBTFUL_POINT = 1 << 2;

    /** Such as 1,234. */
    public static final int DOUBTFUL_COMMA = 1 << 3;

    static final int NOT_A_NUMBER = 1 << 4;
    static final int DAY_FIRST = 1 << 5;
    static final int MONTH_FIRST = 1 << 6;

    /** The next three bits stand for milliseconds, microseconds and nanoseconds. */
    static final int EPOCH_SECONDS = 1 << 7;

    static final int DECIMAL_MARKS = DECIMAL_POINT | DECIMAL_COMMA;
    static final int DATE_ORDERS = DAY_FIRST | MONTH_FIRST;
    static final int EPOCH_UNITS = EPOCH_SECONDS * 0b1111;

    private static final double SECONDS_AT_1990 = 631_152_000;
    private static final double SECONDS_AT_2100 = 4_102_444_800.0;
    private static final int LONGEST_SPELLING = 90;

    public Clues() {
        this(new HashMap<>());
    }

    /** Collects the clues in a column's values, nested ones too. */
    public Sink collector(String column) {
        return new Collector(key(column));
    }

    int of(String column) {
        return byColumn.getOrDefault(key(column), 0);
    }

    /** The column's clues of one kind or, where it has none, those of the file's other columns. */
    int settle(String column, int kind) {
        int own = of(column) & kind;
        return own != 0 ? own : ofFile(kind);
    }

    int ofFile(int kind) {
        int all = 0;
        for (int clues : byColumn.values()) {
            // A column of words says nothing about numbers, even if some of its values look like one.
            all |= kind == DECIMAL_MARKS && (clues & NOT_A_NUMBER) != 0 ? 0 : clues;
        }
        return all & kind;
    }

    /** Whether a column has numbers like 1.234, and nothing that shows their point to mark decimals. */
    boolean hasDoubtfulPoints(String column) {
        int telling = DOUBTFUL_POINT | DECIMAL_POINT | NOT_A_NUMBER;
        return (of(column) & DOUBTFUL_POINT) != 0
                || byColumn.values().stream().anyMatch(clues -> (clues & telling) == DOUBTFUL_POINT);
    }

    /** What the file as a whole shows about its spellings, for users. */
    public Map<String, String> dialect() {
        Map<String, String> facts = new LinkedHashMap<>();
        int marks = ofFile(DECIMAL_MARKS);
        int orders = ofFile(DATE_ORDERS);
        if (marks != 0) {
            facts.put("decimal", marks == DECIMAL_MARKS ? "by column" : marks == DECIMAL_POINT ? "." : ",");
        }
        if (orders != 0) {
            facts.put("dates", orders == DATE_ORDERS ? "by column" : orders == DAY_FIRST ? "day first" : "month first");
        }
        return facts;
    }

    private static int key(String column) {
        return Names.fold(column).hashCode();
    }

    /** The unit in which the number is a time between 1990 and 2100, or 0. */
    static int epochUnit(double number) {
        for (int unit = 0; unit < 4; unit++) {
            double seconds = number / (double) PlainNumber.power(3 * unit);
            if (seconds >= SECONDS_AT_1990 && seconds < SECONDS_AT_2100) {
                return EPOCH_SECONDS << unit;
            }
        }
        return 0;
    }

    private final class Collector extends Sink implements Sink.Elements, Sink.Fields {
        private final int key;
        private final PlainNumber plain = new PlainNumber();
        private final Scalar moment = new Scalar();
        private int found;

        Collector(int key) {
            this.key = key;
        }

        @Override
        public void scalar(Scalar value) {
            int clues = cluesIn(value);
            if ((clues & ~found) != 0) {
                found |= clues;
                byColumn.merge(key, clues, (a, b) -> a | b);
            }
        }

        private int cluesIn(Scalar value) {
            if (!value.isSpelled()) {
                return switch (value.kind) {
                    case EXACT -> epochUnit((double) value.whole / Math.pow(10, value.fraction));
                    case FLOAT, DOUBLE -> epochUnit(value.real());
                    default -> 0;
                };
            }
            if (plain.read(value.bytes, value.from, value.to)) {
                boolean silent = plain.scale == 0 || value.kind == Kind.NUMBER;
                return epochUnit((double) plain.unscaled / (double) PlainNumber.power(plain.scale))
                        | (silent ? 0 : plain.mayBeGrouped() ? DOUBTFUL_POINT : DECIMAL_POINT);
            }
            if (!maySpellAValue(value) || IsoTime.read(value.bytes, value.from, value.to, moment)) {
                return (found & NOT_A_NUMBER) == 0 && Words.isNull(value) ? 0 : NOT_A_NUMBER;
            }
            String text = value.text();
            SpelledNumber number = SpelledNumber.read(text);
            if (number != null) {
                BigDecimal amount = number.withPoint();
                return number.clue() | (amount == null ? 0 : epochUnit(amount.doubleValue()));
            }
            SpelledTime time = SpelledTime.read(text);
            return NOT_A_NUMBER | (time == null ? 0 : time.clue());
        }

        /** Spares the patterns most text: whatever gives a clue has a digit, and no letter right before its first. */
        private static boolean maySpellAValue(Scalar value) {
            if (value.to - value.from > LONGEST_SPELLING) {
                return false;
            }
            for (int at = value.from; at < value.to; at++) {
                if (value.bytes[at] >= '0' && value.bytes[at] <= '9') {
                    return at == value.from || value.bytes[at - 1] < 'A';
                }
            }
            return false;
        }

        @Override
        public Elements list() {
            return this;
        }

        @Override
        public Fields object() {
            return this;
        }

        @Override
        public Sink element() {
            return this;
        }

        @Override
        public Sink field(Scalar name) {
            return this;
        }

        @Override
        public void endList() {}

        @Override
        public void endObject() {}
    }
}
