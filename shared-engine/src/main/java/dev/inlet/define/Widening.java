package dev.inlet.define;

import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeChecks;
import org.apache.paimon.types.DataTypeFamily;
import org.apache.paimon.types.DataTypeRoot;
import org.apache.paimon.types.DecimalType;
import org.apache.paimon.types.VarCharType;

/** Which changes of type keep every value. Paimon allows many more, and then wraps, rounds or cuts as it reads. */
final class Widening {
    private static final int FLOAT_DIGITS = 7;
    private static final int DOUBLE_DIGITS = 15;

    private Widening() {}

    static boolean keepsEveryValue(DataType from, DataType to) {
        boolean integer = from.is(DataTypeFamily.INTEGER_NUMERIC);
        return switch (to.getTypeRoot()) {
            case SMALLINT, INTEGER, BIGINT -> integer && wholeDigits(from) <= wholeDigits(to);
            case FLOAT -> integer && wholeDigits(from) <= FLOAT_DIGITS;
            case DOUBLE -> from.is(DataTypeRoot.FLOAT) || (integer && wholeDigits(from) <= DOUBLE_DIGITS);
            case DECIMAL ->
                from.is(DataTypeFamily.EXACT_NUMERIC)
                        && wholeDigits(from) <= wholeDigits(to)
                        && scale(from) <= scale(to);
            case VARCHAR -> isLonger(from, to, DataTypeFamily.CHARACTER_STRING) || spellsOut(from, to);
            case VARBINARY -> isLonger(from, to, DataTypeFamily.BINARY_STRING);
            case TIMESTAMP_WITHOUT_TIME_ZONE -> from.is(DataTypeRoot.DATE) || isFiner(from, to);
            case TIMESTAMP_WITH_LOCAL_TIME_ZONE -> isFiner(from, to);
            default -> false;
        };
    }

    private static boolean isLonger(DataType from, DataType to, DataTypeFamily family) {
        return from.is(family) && DataTypeChecks.getLength(from) <= DataTypeChecks.getLength(to);
    }

    private static boolean spellsOut(DataType from, DataType to) {
        return DataTypeChecks.getLength(to) == VarCharType.MAX_LENGTH
                && (from.is(DataTypeFamily.NUMERIC)
                        || from.isAnyOf(
                                DataTypeRoot.BOOLEAN, DataTypeRoot.DATE, DataTypeRoot.TIMESTAMP_WITHOUT_TIME_ZONE));
    }

    private static boolean isFiner(DataType from, DataType to) {
        return from.is(to.getTypeRoot()) && DataTypeChecks.getPrecision(from) <= DataTypeChecks.getPrecision(to);
    }

    private static int wholeDigits(DataType exact) {
        return switch (exact.getTypeRoot()) {
            case TINYINT -> 3;
            case SMALLINT -> 5;
            case INTEGER -> 10;
            case BIGINT -> 19;
            default -> ((DecimalType) exact).getPrecision() - scale(exact);
        };
    }

    private static int scale(DataType exact) {
        return exact instanceof DecimalType decimal ? decimal.getScale() : 0;
    }
}
