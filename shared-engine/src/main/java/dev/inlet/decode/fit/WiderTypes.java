package dev.inlet.decode.fit;

import dev.inlet.decode.spell.Spelling;
import dev.inlet.decode.value.Scalar;
import dev.inlet.decode.value.Scalar.Kind;
import java.math.BigDecimal;
import java.util.Optional;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeChecks;
import org.apache.paimon.types.DataTypeFamily;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.DecimalType;

/**
 * Finds the type that holds one more value, and every value of the old type exactly. So a BIGINT never becomes a DOUBLE,
 * which would round large ones, and nothing becomes text, which would sort and compare differently.
 */
final class WiderTypes {
    private static final int LONG_DIGITS = 19;

    private WiderTypes() {}

    /** Empty if there is none. It may be the type itself. */
    static Optional<DataType> holding(DataType type, Scalar value, Spelling spelling) {
        Optional<DataType> wider =
                switch (type.getTypeRoot()) {
                    case TINYINT, SMALLINT, INTEGER, BIGINT, DECIMAL ->
                        Optional.ofNullable(spelling.number(value)).flatMap(number -> exact(type, number));
                    case FLOAT, DOUBLE ->
                        value.kind == Kind.DOUBLE || spelling.number(value) != null
                                ? Optional.of(DataTypes.DOUBLE())
                                : Optional.empty();
                    case DATE, TIMESTAMP_WITHOUT_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
                        Optional.ofNullable(spelling.moment(value)).flatMap(moment -> time(type, moment));
                    default -> Optional.empty();
                };
        return wider.map(found -> found.copy(type.isNullable()));
    }

    private static Optional<DataType> exact(DataType type, BigDecimal written) {
        BigDecimal number = written.stripTrailingZeros();
        int whole = number.precision() - number.scale();
        if (type.is(DataTypeFamily.INTEGER_NUMERIC)
                && number.scale() <= 0
                && whole <= LONG_DIGITS
                && number.toBigInteger().bitLength() < Long.SIZE) {
            return Optional.of(DataTypes.BIGINT());
        }
        int oldScale = type instanceof DecimalType decimal ? decimal.getScale() : 0;
        int oldWhole = type instanceof DecimalType decimal ? decimal.getPrecision() - oldScale : LONG_DIGITS;
        int scale = Math.max(oldScale, number.scale());
        int precision = Math.max(oldWhole, whole) + scale;
        return precision <= DecimalType.MAX_PRECISION
                ? Optional.of(DataTypes.DECIMAL(precision, scale))
                : Optional.empty();
    }

    /** The days of a DATE have no time zone, so no instant may decide which one they were in. */
    private static Optional<DataType> time(DataType type, Scalar moment) {
        int needed = moment.fraction % 1_000 == 0 ? 6 : 9;
        return switch (type.getTypeRoot()) {
            case DATE -> moment.kind == Kind.TIMESTAMP ? Optional.of(DataTypes.TIMESTAMP(needed)) : Optional.empty();
            case TIMESTAMP_WITHOUT_TIME_ZONE ->
                Optional.of(DataTypes.TIMESTAMP(Math.max(needed, DataTypeChecks.getPrecision(type))));
            default ->
                Optional.of(
                        DataTypes.TIMESTAMP_WITH_LOCAL_TIME_ZONE(Math.max(needed, DataTypeChecks.getPrecision(type))));
        };
    }
}
