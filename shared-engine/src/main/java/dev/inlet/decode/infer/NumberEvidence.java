package dev.inlet.decode.infer;

import dev.inlet.decode.spell.PlainNumber;
import dev.inlet.decode.spell.SpelledNumber;
import dev.inlet.decode.spell.Spelling;
import dev.inlet.decode.spell.Words;
import dev.inlet.decode.value.Scalar;
import dev.inlet.decode.value.Scalar.Kind;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.DecimalType;

/** What the numbers of one field need. */
final class NumberEvidence {
    /** Every number of at most 15 digits survives a double. */
    private static final long SURE_IN_DOUBLE = PlainNumber.power(15);

    private static final Pattern PLAIN_ENOUGH = Pattern.compile("-?[\\d,\u00A0\u202F]*(\\.\\d*)?([eE][-+]?\\d+)?");
    private static final Pattern CODE = Pattern.compile("\\d+[eE]\\d+");

    private final Spelling spelling;
    private long largestPlainWhole;
    private int wholeDigits;
    private int scale;
    private boolean fractions;
    private boolean beyondLong;
    private boolean beyondDouble;
    private boolean nonFinite;
    private boolean fromCells;

    /** Spelled as phone numbers, addresses and footnotes are too. */
    private boolean ornate;

    NumberEvidence(Spelling spelling) {
        this.spelling = spelling;
    }

    /** False if the value is no number, or would lose something as one. */
    boolean take(Scalar value) {
        boolean cell = value.kind == Kind.CELL;
        fromCells |= cell;
        PlainNumber plain = spelling.plain(value);
        if (plain != null && Math.abs(plain.unscaled) < SURE_IN_DOUBLE) {
            largestPlainWhole = Math.max(largestPlainWhole, Math.abs(plain.unscaled) / PlainNumber.power(plain.scale));
            scale = Math.max(scale, plain.scale);
            fractions |= plain.scale > 0;
            return !hasLeadingZero(value.bytes, plain.negative ? value.from + 1 : value.from, value.to);
        }
        if (Words.nonFinite(value) != null) {
            nonFinite = true;
            return true;
        }
        BigDecimal number = !cell || looksLikeAnAmount(value) ? spelling.number(value) : null;
        if (number != null) {
            take(number);
        }
        return number != null;
    }

    private void take(BigDecimal number) {
        wholeDigits = Math.max(wholeDigits, number.precision() - number.scale());
        scale = Math.max(scale, number.scale());
        fractions |= number.scale() != 0;
        beyondLong |= number.scale() == 0 && number.unscaledValue().bitLength() >= Long.SIZE;
        beyondDouble = beyondDouble || !SpelledNumber.survivesDouble(number);
    }

    private boolean looksLikeAnAmount(Scalar value) {
        String text = value.text().strip();
        SpelledNumber number = SpelledNumber.read(text);
        if (number == null || (number.withPoint() == null && !spelling.expectsDecimalCommas())) {
            return false;
        }
        int first = 0;
        while (!Character.isDigit(text.charAt(first))) {
            first++;
        }
        boolean afterMark = first > 0 && ".,".indexOf(text.charAt(first - 1)) >= 0;
        if (!afterMark
                && text.charAt(first) == '0'
                && first + 1 < text.length()
                && Character.isDigit(text.charAt(first + 1))) {
            return false;
        }
        ornate |= !PLAIN_ENOUGH.matcher(text).matches();
        // Codes such as 2E10 are not meant as powers of ten.
        return !CODE.matcher(text).matches();
    }

    private static boolean hasLeadingZero(byte[] bytes, int from, int to) {
        return bytes[from] == '0' && from + 1 < to && bytes[from + 1] != '.';
    }

    DataType type() {
        int whole = Math.max(wholeDigits, Long.toString(largestPlainWhole).length());
        if (!fractions && !nonFinite && !beyondLong) {
            return ornate ? DataTypes.STRING() : DataTypes.BIGINT();
        }
        if (!fractions && !nonFinite && (fromCells || whole > DecimalType.MAX_PRECISION)) {
            return DataTypes.STRING();
        }
        if (!beyondDouble && (fractions || nonFinite)) {
            return DataTypes.DOUBLE();
        }
        boolean fits = !nonFinite && whole + scale <= DecimalType.MAX_PRECISION;
        return fits ? DataTypes.DECIMAL(DecimalType.MAX_PRECISION, scale) : DataTypes.STRING();
    }
}
