package dev.inlet.paimon.write.block;

import java.util.Arrays;
import java.util.Map;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.BinaryVector;
import org.apache.paimon.data.Blob;
import org.apache.paimon.data.Decimal;
import org.apache.paimon.data.GenericArray;
import org.apache.paimon.data.GenericMap;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.Timestamp;
import org.apache.paimon.data.variant.GenericVariant;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DecimalType;
import org.apache.paimon.types.RowType;
import org.apache.paimon.types.VectorType;
import org.jspecify.annotations.Nullable;

/** The value of each type that says least: null where the type allows it, else zero, the epoch or something empty. */
public final class EmptyValues {
    private EmptyValues() {}

    public static @Nullable Object of(DataType type) {
        return type.isNullable() ? null : notNull(type);
    }

    private static Object notNull(DataType type) {
        return switch (type.getTypeRoot()) {
            case BOOLEAN -> false;
            case TINYINT -> (byte) 0;
            case SMALLINT -> (short) 0;
            case INTEGER, DATE, TIME_WITHOUT_TIME_ZONE -> 0;
            case BIGINT -> 0L;
            case FLOAT -> 0f;
            case DOUBLE -> 0d;
            case DECIMAL -> Decimal.zero(((DecimalType) type).getPrecision(), ((DecimalType) type).getScale());
            case CHAR, VARCHAR -> BinaryString.EMPTY_UTF8;
            case BINARY, VARBINARY -> new byte[0];
            case BLOB -> Blob.fromFile(null, "", 0, 0);
            case TIMESTAMP_WITHOUT_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> Timestamp.fromEpochMillis(0);
            case VARIANT -> GenericVariant.fromJson("null");
            case ARRAY -> new GenericArray(new Object[0]);
            case VECTOR -> zeros((VectorType) type);
            case MAP, MULTISET -> new GenericMap(Map.of());
            case ROW ->
                GenericRow.of(((RowType) type)
                        .getFieldTypes().stream().map(EmptyValues::of).toArray());
            default -> throw new IllegalArgumentException("No empty value for " + type);
        };
    }

    private static BinaryVector zeros(VectorType type) {
        Object[] elements = new Object[type.getLength()];
        Arrays.fill(elements, notNull(type.getElementType()));
        return BinaryVector.fromInternalArray(new GenericArray(elements), type.getElementType());
    }
}
