package dev.inlet.read;

import com.fasterxml.jackson.databind.util.RawValue;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.paimon.data.Blob;
import org.apache.paimon.data.DataGetters;
import org.apache.paimon.data.InternalArray;
import org.apache.paimon.data.InternalMap;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.types.ArrayType;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeChecks;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.DecimalType;
import org.apache.paimon.types.MapType;
import org.apache.paimon.types.MultisetType;
import org.apache.paimon.types.RowType;
import org.apache.paimon.types.VectorType;
import org.jspecify.annotations.Nullable;

/** Copies Paimon's values, which live in buffers that it reuses, into the plain ones that {@link TableRows} gives. */
final class Values {
    private static final long NANOS_PER_MILLI = 1_000_000;

    private Values() {}

    static @Nullable Object get(DataGetters from, int at, DataType type, Function<Blob, @Nullable Object> blobs) {
        if (from.isNullAt(at)) {
            return null;
        }
        return switch (type.getTypeRoot()) {
            case BOOLEAN -> from.getBoolean(at);
            case TINYINT -> (long) from.getByte(at);
            case SMALLINT -> (long) from.getShort(at);
            case INTEGER -> (long) from.getInt(at);
            case BIGINT -> from.getLong(at);
            case FLOAT -> from.getFloat(at);
            case DOUBLE -> from.getDouble(at);
            case DECIMAL -> decimal(from, at, (DecimalType) type);
            case CHAR, VARCHAR -> from.getString(at).toString();
            case BINARY, VARBINARY -> from.getBinary(at);
            case BLOB -> blobs.apply(from.getBlob(at));
            case DATE -> LocalDate.ofEpochDay(from.getInt(at));
            case TIME_WITHOUT_TIME_ZONE -> LocalTime.ofNanoOfDay(from.getInt(at) * NANOS_PER_MILLI);
            case TIMESTAMP_WITHOUT_TIME_ZONE ->
                from.getTimestamp(at, DataTypeChecks.getPrecision(type)).toLocalDateTime();
            case TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
                from.getTimestamp(at, DataTypeChecks.getPrecision(type)).toInstant();
            case VARIANT -> new RawValue(from.getVariant(at).toJson());
            case ARRAY -> list(from.getArray(at), ((ArrayType) type).getElementType(), blobs);
            case VECTOR -> list(from.getVector(at), ((VectorType) type).getElementType(), blobs);
            case MAP -> map(from.getMap(at), ((MapType) type).getKeyType(), ((MapType) type).getValueType(), blobs);
            case MULTISET -> map(from.getMap(at), ((MultisetType) type).getElementType(), DataTypes.INT(), blobs);
            case ROW -> row(from.getRow(at, ((RowType) type).getFieldCount()), (RowType) type, blobs);
        };
    }

    private static Object decimal(DataGetters from, int at, DecimalType type) {
        return from.getDecimal(at, type.getPrecision(), type.getScale())
                .toBigDecimal()
                .setScale(type.getScale());
    }

    private static List<@Nullable Object> list(
            InternalArray array, DataType element, Function<Blob, @Nullable Object> blobs) {
        List<@Nullable Object> list = new ArrayList<>(array.size());
        for (int i = 0; i < array.size(); i++) {
            list.add(get(array, i, element, blobs));
        }
        return list;
    }

    private static Map<@Nullable Object, @Nullable Object> map(
            InternalMap entries, DataType key, DataType value, Function<Blob, @Nullable Object> blobs) {
        InternalArray keys = entries.keyArray();
        InternalArray values = entries.valueArray();
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        for (int i = 0; i < entries.size(); i++) {
            map.put(get(keys, i, key, blobs), get(values, i, value, blobs));
        }
        return map;
    }

    private static Map<String, @Nullable Object> row(
            InternalRow row, RowType type, Function<Blob, @Nullable Object> blobs) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        for (int i = 0; i < type.getFieldCount(); i++) {
            fields.put(type.getFields().get(i).name(), get(row, i, type.getTypeAt(i), blobs));
        }
        return fields;
    }
}
