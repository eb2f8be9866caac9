package dev.inlet.paimon.write;

import dev.inlet.paimon.write.block.Form;
import dev.inlet.rows.ArrowTypes;
import dev.inlet.rows.RowBatch;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.FixedSizeBinaryVector;
import org.apache.arrow.vector.Float4Vector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.TimeMilliVector;
import org.apache.arrow.vector.TimeStampMicroVector;
import org.apache.arrow.vector.VarBinaryVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.Decimal;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalArray;
import org.apache.paimon.data.InternalMap;
import org.apache.paimon.data.Timestamp;
import org.apache.paimon.data.variant.Variant;
import org.apache.paimon.types.ArrayType;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.MapType;
import org.apache.paimon.types.MultisetType;
import org.apache.paimon.types.RowKind;
import org.apache.paimon.types.RowType;
import org.apache.paimon.types.VectorType;
import org.apache.paimon.utils.InternalRowUtils;

/** Puts Paimon's rows into Arrow batches, as a decoder would. */
final class Batches {
    private Batches() {}

    static RowBatch of(BufferAllocator allocator, RowType type, List<GenericRow> rows, long firstLine) {
        List<FieldVector> vectors = ArrowTypes.fields(type).stream()
                .map(field -> field.createVector(allocator))
                .toList();
        for (int c = 0; c < vectors.size(); c++) {
            vectors.get(c).setInitialCapacity(rows.size());
            vectors.get(c).allocateNew();
            for (int r = 0; r < rows.size(); r++) {
                set(vectors.get(c), type.getTypeAt(c), r, rows.get(r).getField(c));
            }
            vectors.get(c).setValueCount(rows.size());
        }
        RowBatch inserts = new RowBatch(vectors, rows.size(), row -> firstLine + row);
        return rows.stream().allMatch(row -> row.getRowKind() == RowKind.INSERT)
                ? inserts
                : inserts.withKinds(row -> rows.get(row).getRowKind());
    }

    private static void set(FieldVector vector, DataType type, int at, Object value) {
        if (value == null) {
            return;
        }
        switch (type.getTypeRoot()) {
            case BOOLEAN -> ((BitVector) vector).setSafe(at, (Boolean) value ? 1 : 0);
            case TINYINT, SMALLINT, INTEGER, BIGINT ->
                ((BaseIntVector) vector).setWithPossibleTruncate(at, ((Number) value).longValue());
            case DATE -> ((DateDayVector) vector).setSafe(at, (Integer) value);
            case TIME_WITHOUT_TIME_ZONE -> ((TimeMilliVector) vector).setSafe(at, (Integer) value);
            case FLOAT -> ((Float4Vector) vector).setSafe(at, (Float) value);
            case DOUBLE -> ((Float8Vector) vector).setSafe(at, (Double) value);
            case DECIMAL -> ((DecimalVector) vector).setSafe(at, ((Decimal) value).toBigDecimal());
            case CHAR, VARCHAR -> ((VarCharVector) vector).setSafe(at, ((BinaryString) value).toBytes());
            case BINARY, VARBINARY -> ((VarBinaryVector) vector).setSafe(at, (byte[]) value);
            case TIMESTAMP_WITHOUT_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
                setTimestamp(vector, type, at, (Timestamp) value);
            case VARIANT ->
                setFields(
                        vector,
                        RowType.of(DataTypes.BYTES(), DataTypes.BYTES()),
                        at,
                        GenericRow.of(((Variant) value).value(), ((Variant) value).metadata()));
            case ROW -> setFields(vector, (RowType) type, at, (GenericRow) value);
            case ARRAY -> setElements(vector, ((ArrayType) type).getElementType(), at, (InternalArray) value);
            case VECTOR -> setElements(vector, ((VectorType) type).getElementType(), at, (InternalArray) value);
            case MAP ->
                setEntries(vector, ((MapType) type).getKeyType(), ((MapType) type).getValueType(), at, (InternalMap)
                        value);
            case MULTISET ->
                setEntries(vector, ((MultisetType) type).getElementType(), DataTypes.INT(), at, (InternalMap) value);
            default -> throw new IllegalArgumentException(type.toString());
        }
    }

    private static void setTimestamp(FieldVector vector, DataType type, int at, Timestamp value) {
        if (Form.of(type) == Form.INT96) {
            ByteBuffer bytes =
                    ByteBuffer.allocate(ArrowTypes.FINE_TIMESTAMP_BYTES).order(ByteOrder.LITTLE_ENDIAN);
            bytes.putLong(value.getMillisecond()).putInt(value.getNanoOfMillisecond());
            ((FixedSizeBinaryVector) vector).setSafe(at, bytes.array());
        } else {
            ((TimeStampMicroVector) vector).setSafe(at, value.toMicros());
        }
    }

    private static void setFields(FieldVector vector, RowType type, int at, GenericRow row) {
        ((StructVector) vector).setIndexDefined(at);
        for (int i = 0; i < type.getFieldCount(); i++) {
            set(vector.getChildrenFromFields().get(i), type.getTypeAt(i), at, row.getField(i));
        }
    }

    private static void setElements(FieldVector vector, DataType type, int at, InternalArray array) {
        ListVector list = (ListVector) vector;
        int start = list.startNewValue(at);
        for (int i = 0; i < array.size(); i++) {
            set(list.getDataVector(), type, start + i, InternalRowUtils.get(array, i, type));
        }
        list.endValue(at, array.size());
    }

    private static void setEntries(FieldVector vector, DataType key, DataType value, int at, InternalMap map) {
        ListVector list = (ListVector) vector;
        int start = list.startNewValue(at);
        for (int i = 0; i < map.size(); i++) {
            GenericRow entry = GenericRow.of(
                    InternalRowUtils.get(map.keyArray(), i, key), InternalRowUtils.get(map.valueArray(), i, value));
            setFields(list.getDataVector(), RowType.of(key, value), start + i, entry);
        }
        list.endValue(at, map.size());
    }
}
