package dev.inlet.rows;

import java.util.List;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.paimon.types.ArrayType;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeChecks;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.DecimalType;
import org.apache.paimon.types.MapType;
import org.apache.paimon.types.MultisetType;
import org.apache.paimon.types.RowType;
import org.apache.paimon.types.VectorType;

/** The one Arrow layout of each Paimon type. Decoders fill it and writers read it. A BLOB is a {@link BlobCell}. */
public final class ArrowTypes {
    /**
     * A timestamp finer than microseconds, whose range no 64 bits can hold: 8 bytes of epoch milliseconds, then 4 of
     * nanoseconds within the millisecond, both little-endian. Coarser ones are epoch microseconds.
     */
    public static final int FINE_TIMESTAMP_BYTES = 12;

    private ArrowTypes() {}

    public static Field field(String name, DataType type) {
        return switch (type.getTypeRoot()) {
            case BOOLEAN -> of(name, ArrowType.Bool.INSTANCE);
            case TINYINT -> of(name, new ArrowType.Int(8, true));
            case SMALLINT -> of(name, new ArrowType.Int(16, true));
            case INTEGER -> of(name, new ArrowType.Int(32, true));
            case BIGINT -> of(name, new ArrowType.Int(64, true));
            case FLOAT -> of(name, new ArrowType.FloatingPoint(FloatingPointPrecision.SINGLE));
            case DOUBLE -> of(name, new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE));
            case DECIMAL -> of(name, decimal((DecimalType) type));
            case CHAR, VARCHAR -> of(name, ArrowType.Utf8.INSTANCE);
            case BINARY, VARBINARY, BLOB -> of(name, ArrowType.Binary.INSTANCE);
            case DATE -> of(name, new ArrowType.Date(DateUnit.DAY));
            case TIME_WITHOUT_TIME_ZONE -> of(name, new ArrowType.Time(TimeUnit.MILLISECOND, 32));
            case TIMESTAMP_WITHOUT_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> of(name, timestamp(type));
            case VARIANT -> struct(name, field("value", DataTypes.BYTES()), field("metadata", DataTypes.BYTES()));
            case ARRAY -> list(name, ((ArrayType) type).getElementType());
            case VECTOR -> list(name, ((VectorType) type).getElementType());
            case MAP -> map(name, ((MapType) type).getKeyType(), ((MapType) type).getValueType());
            case MULTISET -> map(name, ((MultisetType) type).getElementType(), DataTypes.INT());
            case ROW -> struct(name, fields((RowType) type).toArray(Field[]::new));
            default -> throw new IllegalArgumentException("No Arrow layout for " + type);
        };
    }

    public static List<Field> fields(RowType type) {
        return type.getFields().stream().map(f -> field(f.name(), f.type())).toList();
    }

    private static ArrowType decimal(DecimalType type) {
        return new ArrowType.Decimal(type.getPrecision(), type.getScale(), 128);
    }

    private static ArrowType timestamp(DataType type) {
        return DataTypeChecks.getPrecision(type) > 6
                ? new ArrowType.FixedSizeBinary(FINE_TIMESTAMP_BYTES)
                : new ArrowType.Timestamp(TimeUnit.MICROSECOND, null);
    }

    private static Field list(String name, DataType element) {
        return of(name, ArrowType.List.INSTANCE, field("element", element));
    }

    /** A map is a plain list of entries, so that it shares the code of lists and rows. */
    private static Field map(String name, DataType key, DataType value) {
        return of(name, ArrowType.List.INSTANCE, struct("entry", field("key", key), field("value", value)));
    }

    private static Field struct(String name, Field... children) {
        return of(name, ArrowType.Struct.INSTANCE, children);
    }

    private static Field of(String name, ArrowType type, Field... children) {
        return new Field(name, FieldType.nullable(type), List.of(children));
    }
}
