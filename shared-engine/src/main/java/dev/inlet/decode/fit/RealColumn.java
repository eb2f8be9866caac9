package dev.inlet.decode.fit;

import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.core.io.NumberOutput;
import dev.inlet.decode.spell.PlainNumber;
import dev.inlet.decode.spell.Words;
import dev.inlet.decode.value.Scalar;
import dev.inlet.decode.value.Scalar.Kind;
import java.math.BigDecimal;
import org.apache.paimon.types.DataType;

/**
 * A FLOAT or DOUBLE. A fraction becomes the nearest value of the type, which is what such a column means. A whole
 * number that it cannot hold exactly is refused, since it is likely an identifier. A FLOAT that was only inferred
 * rounds nothing, and widens instead.
 */
final class RealColumn extends FixedColumn {
    private final boolean single;

    /** Up to here every whole number is exact, so one division by an exact power of ten rounds rightly. */
    private final long exactUpTo;

    private final int exactPowers;
    private final char[] chars = new char[40];

    RealColumn(DataType type, Place place, int bytes) {
        super(type, place, bytes);
        this.single = bytes == Float.BYTES;
        this.exactUpTo = 1L << (single ? 24 : 53);
        this.exactPowers = single ? 10 : 18;
    }

    @Override
    public void scalar(Scalar value) {
        if (value.kind == (single ? Kind.FLOAT : Kind.DOUBLE)) {
            add(value.whole);
            return;
        }
        if (single && mayWiden()) {
            super.scalar(value);
            return;
        }
        PlainNumber plain = spelling.plain(value);
        if (plain != null && Math.abs(plain.unscaled) <= exactUpTo && plain.scale <= exactPowers) {
            long digits = Math.abs(plain.unscaled);
            long power = PlainNumber.power(plain.scale);
            double magnitude = single ? (float) digits / (float) power : (double) digits / (double) power;
            addReal(plain.negative ? -magnitude : magnitude);
        } else if (!value.isSpelled() || !spelling.readsPointsIn(value) || !addLongFraction(value)) {
            super.scalar(value);
        }
    }

    private boolean addLongFraction(Scalar value) {
        int length = value.to - value.from;
        boolean fraction = false;
        for (int i = 0; i < length; i++) {
            char c = (char) value.bytes[value.from + i];
            boolean mark = c == '.' || c == 'e' || c == 'E';
            if (i == chars.length || !((c >= '0' && c <= '9') || mark || c == '-' || c == '+')) {
                return false;
            }
            fraction |= mark;
            chars[i] = c;
        }
        try {
            double real = !fraction
                    ? 0
                    : single
                            ? NumberInput.parseFloat(chars, 0, length, true)
                            : NumberInput.parseDouble(chars, 0, length, true);
            if (real == 0 || Double.isInfinite(real)) {
                return false;
            }
            addReal(real);
            return true;
        } catch (NumberFormatException e) {
            return false;
        }
    }

    private void addReal(double real) {
        add(single ? Float.floatToRawIntBits((float) real) : Double.doubleToRawLongBits(real));
    }

    @Override
    boolean convert(Scalar value) {
        if (value.kind == Kind.FLOAT || value.kind == Kind.DOUBLE) {
            double real = value.real();
            float narrowed = (float) real;
            if (single && Double.isFinite(real) && (Float.isInfinite(narrowed) || (narrowed == 0 && real != 0))) {
                throw Misfits.outOfRange(value, type);
            }
            if (single && mayWiden() && Double.isFinite(real) && narrowed != real) {
                throw Misfits.tooPrecise(value, type);
            }
            addReal(real);
            return true;
        }
        BigDecimal number = spelling.number(value);
        if (number == null) {
            Double special = Words.nonFinite(value);
            if (special != null) {
                addReal(special);
            }
            return special != null;
        }
        addReal(nearest(number, value));
        return true;
    }

    private double nearest(BigDecimal number, Scalar value) {
        double real = single ? Float.parseFloat(number.toString()) : Double.parseDouble(number.toString());
        if (Double.isInfinite(real) || (real == 0 && number.signum() != 0)) {
            throw Misfits.outOfRange(value, type);
        }
        if ((number.scale() == 0 || (single && mayWiden())) && new BigDecimal(real).compareTo(number) != 0) {
            String shortest = single ? NumberOutput.toString((float) real, true) : NumberOutput.toString(real, true);
            if (new BigDecimal(shortest).compareTo(number) != 0) {
                throw Misfits.tooPrecise(value, type);
            }
        }
        return real;
    }
}
