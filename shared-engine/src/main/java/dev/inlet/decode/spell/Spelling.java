package dev.inlet.decode.spell;

import dev.inlet.decode.value.Misfit;
import dev.inlet.decode.value.Names;
import dev.inlet.decode.value.Scalar;
import dev.inlet.decode.value.Scalar.Kind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the values of one of a file's columns. A method gives null for a value that is not of its kind, and throws
 * {@link Misfit} for one that has two meanings. A result is good until the next call.
 */
public final class Spelling {
    private static final BigDecimal MOST_SECONDS = BigDecimal.valueOf(253_402_300_799L);

    private final Spellings file;
    private final Conventions conventions;
    private final boolean trustsPoints;
    private final PlainNumber plain = new PlainNumber();
    private final Scalar moment = new Scalar();
    private String column;
    private @Nullable Settled settled;

    /** What the survey says of this column, worked out once. */
    private record Settled(int ownMark, int mark, int order, int epochUnit, boolean pointsMisread) {}

    Spelling(Spellings file, String column) {
        this.file = file;
        this.conventions = file.conventions();
        this.column = column;
        this.trustsPoints = conventions.decimalMark == Clues.DECIMAL_POINT
                || (conventions.decimalMark == 0 && !file.doubtsPoints());
    }

    /** Says under which name the file holds the values. */
    public void readFrom(String name) {
        column = name;
        settled = null;
    }

    private Settled settled() {
        if (settled == null) {
            Clues clues = file.survey().get();
            settled = new Settled(
                    clues.of(column) & Clues.DECIMAL_MARKS,
                    clues.settle(column, Clues.DECIMAL_MARKS),
                    clues.settle(column, Clues.DATE_ORDERS),
                    clues.of(column) & Clues.EPOCH_UNITS,
                    !file.doubtsPoints() && clues.hasDoubtfulPoints(column));
        }
        return settled;
    }

    /** The fast way to a number, which fails for all that needs thought. */
    public @Nullable PlainNumber plain(Scalar value) {
        if (!value.isSpelled() || !plain.read(value.bytes, value.from, value.to)) {
            return null;
        }
        boolean sure = trustsPoints
                || plain.scale == 0
                || value.kind != Kind.CELL
                || (conventions.decimalMark == 0 && !plain.mayBeGrouped());
        return sure ? plain : null;
    }

    /** Whether a point in a number of many digits, or with an exponent, marks its decimals. */
    public boolean readsPointsIn(Scalar value) {
        return trustsPoints || value.kind != Kind.CELL;
    }

    /** Whether a cell is the empty string, and a new column must keep it as that. */
    public boolean isEmptyText(Scalar cell) {
        return cell.from == cell.to && file.meansEmptyText();
    }

    /** Whether a column of values like 12,5 is more likely to hold numbers than lists. */
    public boolean expectsDecimalCommas() {
        return conventions.decimalMark == Clues.DECIMAL_COMMA
                || (conventions.decimalMark == 0 && file.doubtsPoints() && settled().ownMark == Clues.DECIMAL_COMMA);
    }

    public @Nullable BigDecimal number(Scalar value) {
        if (value.kind == Kind.EXACT) {
            return BigDecimal.valueOf(value.whole, value.fraction);
        }
        if (value.kind == Kind.FLOAT || value.kind == Kind.DOUBLE) {
            double real = value.real();
            boolean whole = real == Math.rint(real) && Math.abs(real) <= 0x1p63;
            return whole ? new BigDecimal(real) : Double.isFinite(real) ? new BigDecimal(value.text()) : null;
        }
        SpelledNumber number = value.isSpelled() ? SpelledNumber.read(value.text()) : null;
        if (number == null) {
            return null;
        }
        boolean withPoint = value.kind == Kind.NUMBER || markOf(value, number.clue()) == Clues.DECIMAL_POINT;
        return withPoint ? number.withPoint() : number.withComma();
    }

    private int markOf(Scalar value, int clue) {
        if (conventions.decimalMark != 0 && value.kind == Kind.CELL) {
            return conventions.decimalMark;
        }
        if (clue == 0 || clue == Clues.DECIMAL_POINT || (clue == Clues.DOUBTFUL_POINT && readsPointsIn(value))) {
            return Clues.DECIMAL_POINT;
        }
        Settled survey = settled();
        if (clue == Clues.DECIMAL_COMMA && survey.ownMark != Clues.DECIMAL_COMMA) {
            return Clues.DECIMAL_POINT;
        }
        if (Integer.bitCount(survey.mark) != 1) {
            throw Doubts.decimalMark(value);
        }
        if (survey.mark == Clues.DECIMAL_COMMA && survey.pointsMisread) {
            throw Doubts.pointsBesideCommas(value);
        }
        return survey.mark;
    }

    /** A DATE, TIMESTAMP or INSTANT. */
    public @Nullable Scalar moment(Scalar value) {
        if (value.kind == Kind.DATE || value.kind == Kind.TIMESTAMP || value.kind == Kind.INSTANT) {
            return value;
        }
        Scalar formal = value.isText() ? formalMoment(value) : null;
        if (formal != null) {
            return formal;
        }
        boolean counts = conventions.epochUnit != 0 && value.isSpelled() && plain(value) != null;
        Scalar spelled = !counts && (value.isSpelled() || value.kind == Kind.EXACT) ? spelledMoment(value) : null;
        return spelled != null ? spelled : epoch(value);
    }

    /** A moment in ISO form or in one of the options' patterns. */
    public @Nullable Scalar formalMoment(Scalar value) {
        List<TimePattern> patterns = conventions.patterns;
        for (int i = 0; i < patterns.size(); i++) {
            Scalar parsed = patterns.get(i).read(Names.strip(value.text()));
            if (parsed != null) {
                return parsed;
            }
        }
        return IsoTime.read(value.bytes, value.from, value.to, moment) ? moment : null;
    }

    /** A moment in one of the common spellings. */
    public @Nullable Scalar spelledMoment(Scalar value) {
        if (value.isSpelled() && plain(value) != null && value.to - value.from != 8 && value.to - value.from != 14) {
            return null;
        }
        SpelledTime time = SpelledTime.read(value.text());
        if (time == null || !time.needsOrder()) {
            return time == null ? null : time.dayFirst();
        }
        int order = conventions.dateOrder != 0 ? conventions.dateOrder : settled().order;
        if (Integer.bitCount(order) != 1) {
            throw Doubts.dateOrder(value, order != 0);
        }
        return order == Clues.DAY_FIRST ? time.dayFirst() : time.monthFirst();
    }

    private @Nullable Scalar epoch(Scalar value) {
        PlainNumber count = plain(value);
        BigDecimal number = count != null ? BigDecimal.valueOf(count.unscaled, count.scale) : number(value);
        if (number == null) {
            return null;
        }
        int unit = conventions.epochUnit != 0 ? conventions.epochUnit : settled().epochUnit;
        if (Integer.bitCount(unit) > 1) {
            throw Doubts.epochUnit(value).ofWholeFile();
        }
        if (conventions.epochUnit == 0 && (unit == 0 || Clues.epochUnit(number.doubleValue()) != unit)) {
            throw Doubts.epochUnit(value);
        }
        BigDecimal exact = number.movePointLeft(3 * Integer.numberOfTrailingZeros(unit / Clues.EPOCH_SECONDS));
        if (exact.abs().compareTo(MOST_SECONDS) > 0
                || (exact.scale() > 9 && exact.stripTrailingZeros().scale() > 9)) {
            return null;
        }
        BigDecimal seconds = exact.setScale(0, RoundingMode.FLOOR);
        return moment.set(
                Kind.INSTANT,
                seconds.longValue(),
                exact.subtract(seconds).movePointRight(9).intValue());
    }

    public @Nullable Scalar time(Scalar value) {
        if (!value.isText()) {
            return value.kind == Kind.TIME ? value : null;
        }
        return IsoTime.readTime(value.bytes, value.from, value.to, moment)
                ? moment
                : SpelledTime.readTime(value.text());
    }

    /** The seconds since 1970 that a clock in the table's zone shows at a moment. */
    public long clockSeconds(Scalar at) {
        if (at.kind != Kind.INSTANT) {
            return at.kind == Kind.DATE ? at.whole * IsoTime.DAY_SECONDS : at.whole;
        }
        ZoneId zone = conventions.zone;
        ZoneOffset offset =
                zone instanceof ZoneOffset fixed ? fixed : zone.getRules().getOffset(Instant.ofEpochSecond(at.whole));
        return at.whole + offset.getTotalSeconds();
    }

    /** The seconds since 1970 in UTC of a moment, which is in the table's zone unless it names its own. */
    public long instantSeconds(Scalar at) {
        if (at.kind == Kind.INSTANT) {
            return at.whole;
        }
        long clock = clockSeconds(at);
        if (conventions.zone instanceof ZoneOffset fixed) {
            return clock - fixed.getTotalSeconds();
        }
        List<ZoneOffset> offsets =
                conventions.zone.getRules().getValidOffsets(LocalDateTime.ofEpochSecond(clock, 0, ZoneOffset.UTC));
        if (offsets.size() != 1) {
            throw Doubts.clockChange(at, conventions.zone, offsets.isEmpty());
        }
        return clock - offsets.get(0).getTotalSeconds();
    }
}
