package dev.inlet.paimon.write.block;

import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeChecks;

/** How a {@link Column} holds the values of a type. For all but nested types, that is how Parquet holds them. */
public enum Form {
    BOOLEAN,
    INT8,
    INT16,
    /** Also dates and times. */
    INT32,
    INT64,
    /** The value's 32 bits. */
    FLOAT,
    /** The value's 64 bits. */
    DOUBLE,
    /** The unscaled value of a decimal with up to 18 digits. */
    DECIMAL,
    MILLIS,
    MICROS,
    /** Text as UTF-8, binary, or the cell of a BLOB. */
    BYTES,
    /** The unscaled value, big-endian, in the fewest bytes that hold the type's precision. */
    WIDE_DECIMAL,
    /** 8 bytes of nanoseconds within the day, then 4 of the Julian day, both little-endian. */
    INT96,
    /** A Paimon binary row with the value as its one field. */
    NESTED;

    static final int INT96_BYTES = 12;
    static final int JULIAN_EPOCH_DAY = 2_440_588;
    static final long MILLIS_PER_DAY = 86_400_000;
    static final int NANOS_PER_MILLI = 1_000_000;

    public static Form of(DataType type) {
        return switch (type.getTypeRoot()) {
            case BOOLEAN -> BOOLEAN;
            case TINYINT -> INT8;
            case SMALLINT -> INT16;
            case INTEGER, DATE, TIME_WITHOUT_TIME_ZONE -> INT32;
            case BIGINT -> INT64;
            case FLOAT -> FLOAT;
            case DOUBLE -> DOUBLE;
            case DECIMAL -> DataTypeChecks.getPrecision(type) <= 18 ? DECIMAL : WIDE_DECIMAL;
            case TIMESTAMP_WITHOUT_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> {
                int precision = DataTypeChecks.getPrecision(type);
                yield precision <= 3 ? MILLIS : precision <= 6 ? MICROS : INT96;
            }
            case CHAR, VARCHAR, BINARY, VARBINARY, BLOB -> BYTES;
            default -> NESTED;
        };
    }

    /** Whether the values are in a {@link BytesColumn} rather than a {@link LongColumn}. */
    public boolean isBytes() {
        return this == BYTES || this == WIDE_DECIMAL || this == INT96 || this == NESTED;
    }

    public Column newColumn() {
        return isBytes() ? new BytesColumn() : new LongColumn();
    }
}
