package dev.inlet.paimon.write.block;

import dev.inlet.rows.ArrowTypes;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VarBinaryVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.BinaryVector;
import org.apache.paimon.data.Blob;
import org.apache.paimon.data.Decimal;
import org.apache.paimon.data.GenericArray;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalArray;
import org.apache.paimon.data.InternalMap;
import org.apache.paimon.data.Timestamp;
import org.apache.paimon.data.variant.GenericVariant;
import org.apache.paimon.types.ArrayType;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.DecimalType;
import org.apache.paimon.types.MapType;
import org.apache.paimon.types.MultisetType;
import org.apache.paimon.types.RowType;
import org.apache.paimon.types.VectorType;
import org.jspecify.annotations.Nullable;

/** Reads one value of a vector as Paimon's object for it. Nested columns take this slow way. */
final class ArrowValues {
    private ArrowValues() {}

    static @Nullable Object get(FieldVector vector, DataType type, int index) {
        if (vector.isNull(index)) {
            return null;
        }
        return switch (type.getTypeRoot()) {
            case BOOLEAN -> ((BitVector) vector).get(index) != 0;
            case TINYINT -> vector.getDataBuffer().getByte(index);
            case SMALLINT -> vector.getDataBuffer().getShort(2L * index);
            case INTEGER, DATE, TIME_WITHOUT_TIME_ZONE -> vector.getDataBuffer().getInt(4L * index);
            case BIGINT -> vector.getDataBuffer().getLong(8L * index);
            case FLOAT -> vector.getDataBuffer().getFloat(4L * index);
            case DOUBLE -> vector.getDataBuffer().getDouble(8L * index);
            case DECIMAL -> decimal((DecimalVector) vector, (DecimalType) type, index);
            case CHAR, VARCHAR -> BinaryString.fromBytes(((VarCharVector) vector).get(index));
            case BINARY, VARBINARY -> ((VarBinaryVector) vector).get(index);
            case BLOB -> Blob.fromData(((VarBinaryVector) vector).get(index));
            case TIMESTAMP_WITHOUT_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
                timestamp(vector.getDataBuffer(), type, index);
            case VARIANT -> variant(vector.getChildrenFromFields(), index);
            case ARRAY -> elements((ListVector) vector, ((ArrayType) type).getElementType(), index);
            case VECTOR -> {
                DataType element = ((VectorType) type).getElementType();
                yield BinaryVector.fromInternalArray(elements((ListVector) vector, element, index), element);
            }
            case MAP -> map((ListVector) vector, ((MapType) type).getKeyType(), ((MapType) type).getValueType(), index);
            case MULTISET -> map((ListVector) vector, ((MultisetType) type).getElementType(), DataTypes.INT(), index);
            case ROW -> row(vector.getChildrenFromFields(), (RowType) type, index);
            default -> throw new IllegalArgumentException("No Arrow layout for " + type);
        };
    }

    private static Decimal decimal(DecimalVector vector, DecimalType type, int index) {
        return Decimal.fromBigDecimal(vector.getObject(index), type.getPrecision(), type.getScale());
    }

    private static Timestamp timestamp(ArrowBuf data, DataType type, int index) {
        if (Form.of(type) != Form.INT96) {
            return Timestamp.fromMicros(data.getLong(8L * index));
        }
        long at = (long) ArrowTypes.FINE_TIMESTAMP_BYTES * index;
        return Timestamp.fromEpochMillis(data.getLong(at), data.getInt(at + Long.BYTES));
    }

    private static GenericVariant variant(List<FieldVector> parts, int index) {
        return new GenericVariant(
                ((VarBinaryVector) parts.get(0)).get(index), ((VarBinaryVector) parts.get(1)).get(index));
    }

    private static GenericRow row(List<FieldVector> fields, RowType type, int index) {
        GenericRow row = new GenericRow(fields.size());
        for (int i = 0; i < fields.size(); i++) {
            row.setField(i, get(fields.get(i), type.getTypeAt(i), index));
        }
        return row;
    }

    private static InternalArray elements(ListVector list, DataType type, int index) {
        return elements(list, list.getDataVector(), type, index);
    }

    private static InternalArray elements(ListVector list, FieldVector values, DataType type, int index) {
        int start = list.getElementStartIndex(index);
        Object[] elements = new Object[list.getElementEndIndex(index) - start];
        for (int i = 0; i < elements.length; i++) {
            elements[i] = get(values, type, start + i);
        }
        return new GenericArray(elements);
    }

    private static InternalMap map(ListVector list, DataType key, DataType value, int index) {
        List<FieldVector> entry = list.getDataVector().getChildrenFromFields();
        return new Entries(elements(list, entry.get(0), key, index), elements(list, entry.get(1), value, index));
    }

    /** Keeps the order of the entries, which Paimon's own map over a hash table would not. */
    private record Entries(InternalArray keyArray, InternalArray valueArray) implements InternalMap {
        @Override
        public int size() {
            return keyArray.size();
        }
    }
}
