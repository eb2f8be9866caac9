package dev.inlet.decode.typed;

import dev.inlet.decode.value.JsonWriter;
import dev.inlet.decode.value.Scalar;
import dev.inlet.decode.value.Scalar.Kind;
import dev.inlet.decode.value.Sink;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;
import org.apache.paimon.data.Blob;
import org.apache.paimon.data.DataGetters;
import org.apache.paimon.data.Decimal;
import org.apache.paimon.data.InternalArray;
import org.apache.paimon.data.InternalMap;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.data.Timestamp;
import org.apache.paimon.data.variant.Variant;
import org.apache.paimon.types.ArrayType;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeChecks;
import org.apache.paimon.types.DataTypeFamily;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.DecimalType;
import org.apache.paimon.types.MapType;
import org.apache.paimon.types.MultisetType;
import org.apache.paimon.types.RowType;
import org.apache.paimon.types.VectorType;

/** Sends Paimon's values to sinks. For one thread. */
public final class TypedValues {
    private static final int MILLIS_PER_SECOND = 1_000;

    private final Scalar scalar = new Scalar();
    private final Function<Blob, Optional<byte[]>> payloads;

    /** @param payloads reads a BLOB; empty for a view of a null */
    public TypedValues(Function<Blob, Optional<byte[]>> payloads) {
        this.payloads = payloads;
    }

    public void send(DataGetters from, int at, DataType type, Sink sink) {
        if (from.isNullAt(at)) {
            sink.scalar(scalar.setNull());
            return;
        }
        switch (type.getTypeRoot()) {
            case ARRAY -> list(from.getArray(at), ((ArrayType) type).getElementType(), sink);
            case VECTOR -> list(from.getVector(at), ((VectorType) type).getElementType(), sink);
            case MAP -> map(from.getMap(at), ((MapType) type).getKeyType(), ((MapType) type).getValueType(), sink);
            case MULTISET -> map(from.getMap(at), ((MultisetType) type).getElementType(), DataTypes.INT(), sink);
            case ROW -> row(from.getRow(at, ((RowType) type).getFieldCount()), (RowType) type, sink);
            default -> sink.scalar(scalarOf(from, at, type));
        }
    }

    private Scalar scalarOf(DataGetters from, int at, DataType type) {
        return switch (type.getTypeRoot()) {
            case BOOLEAN -> scalar.set(Kind.BOOLEAN, from.getBoolean(at) ? 1 : 0, 0);
            case TINYINT -> scalar.set(Kind.EXACT, from.getByte(at), 0);
            case SMALLINT -> scalar.set(Kind.EXACT, from.getShort(at), 0);
            case INTEGER -> scalar.set(Kind.EXACT, from.getInt(at), 0);
            case BIGINT -> scalar.set(Kind.EXACT, from.getLong(at), 0);
            case FLOAT -> scalar.set(Kind.FLOAT, Float.floatToRawIntBits(from.getFloat(at)), 0);
            case DOUBLE -> scalar.set(Kind.DOUBLE, Double.doubleToRawLongBits(from.getDouble(at)), 0);
            case DECIMAL -> decimal(from, at, (DecimalType) type);
            case CHAR, VARCHAR -> bytes(Kind.TEXT, from.getString(at).toBytes());
            case BINARY, VARBINARY -> bytes(Kind.BYTES, from.getBinary(at));
            case BLOB ->
                payloads.apply(from.getBlob(at))
                        .map(payload -> bytes(Kind.BYTES, payload))
                        .orElseGet(scalar::setNull);
            case DATE -> scalar.set(Kind.DATE, from.getInt(at), 0);
            case TIME_WITHOUT_TIME_ZONE -> scalar.setTicks(Kind.TIME, from.getInt(at), MILLIS_PER_SECOND);
            case TIMESTAMP_WITHOUT_TIME_ZONE ->
                moment(Kind.TIMESTAMP, from.getTimestamp(at, DataTypeChecks.getPrecision(type)));
            case TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
                moment(Kind.INSTANT, from.getTimestamp(at, DataTypeChecks.getPrecision(type)));
            case VARIANT -> variant(from.getVariant(at));
            default -> throw new IllegalArgumentException(type + " is no scalar");
        };
    }

    private Scalar decimal(DataGetters from, int at, DecimalType type) {
        Decimal value = from.getDecimal(at, type.getPrecision(), type.getScale());
        return value.isCompact()
                ? scalar.set(Kind.EXACT, value.toUnscaledLong(), value.scale())
                : scalar.set(Kind.NUMBER, value.toBigDecimal().toPlainString());
    }

    private Scalar bytes(Kind kind, byte[] bytes) {
        return scalar.set(kind, bytes, 0, bytes.length);
    }

    private Scalar moment(Kind kind, Timestamp value) {
        scalar.setTicks(kind, value.getMillisecond(), MILLIS_PER_SECOND).fraction += value.getNanoOfMillisecond();
        return scalar;
    }

    private Scalar variant(Variant variant) {
        byte[] metadata = variant.metadata();
        byte[] value = variant.value();
        byte[] both = Arrays.copyOf(metadata, metadata.length + value.length);
        System.arraycopy(value, 0, both, metadata.length, value.length);
        bytes(Kind.VARIANT, both).fraction = metadata.length;
        return scalar;
    }

    private void list(InternalArray array, DataType element, Sink sink) {
        Sink.Elements elements = sink.list();
        for (int i = 0; i < array.size(); i++) {
            send(array, i, element, elements.element());
        }
        elements.endList();
    }

    private void map(InternalMap entries, DataType key, DataType value, Sink sink) {
        InternalArray keys = entries.keyArray();
        InternalArray values = entries.valueArray();
        Sink.Fields fields = sink.object();
        for (int i = 0; i < entries.size(); i++) {
            send(values, i, value, fields.field(keyOf(keys, i, key)));
        }
        fields.endObject();
    }

    private Scalar keyOf(InternalArray keys, int at, DataType type) {
        if (keys.isNullAt(at)) {
            return scalar.setNull();
        }
        if (!type.is(DataTypeFamily.CONSTRUCTED)) {
            return scalarOf(keys, at, type);
        }
        Scalar spelled = new Scalar();
        send(keys, at, type, new JsonWriter(json -> spelled.set(Kind.CELL, json)));
        return spelled;
    }

    private void row(InternalRow row, RowType type, Sink sink) {
        Sink.Fields fields = sink.object();
        for (int i = 0; i < type.getFieldCount(); i++) {
            DataField field = type.getFields().get(i);
            Sink member = fields.field(scalar.set(Kind.TEXT, field.name()));
            member.declare(field.type());
            send(row, i, field.type(), member);
        }
        fields.endObject();
    }
}
