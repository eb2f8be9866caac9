package dev.inlet.paimon.write.block;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.data.Timestamp;
import org.apache.paimon.format.parquet.ParquetSchemaConverter;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeChecks;
import org.apache.paimon.types.RowType;

/** The way back from a {@link KeyProjection}: puts the values of a binary row into a block. */
public final class KeyValues {
    private static final byte[] NOTHING = {};

    private KeyValues() {}

    /** Adds the key as a row of a block of the key's type. */
    public static void append(BinaryRow key, RowType type, Block block) {
        for (int i = 0; i < type.getFieldCount(); i++) {
            Column column = block.column(i);
            boolean isNull = key.isNullAt(i);
            if (column instanceof LongColumn longs) {
                longs.add(isNull ? 0 : asLong(key, i, type.getTypeAt(i)));
            } else {
                byte[] bytes = isNull ? NOTHING : asBytes(key, i, type.getTypeAt(i));
                ((BytesColumn) column).add(bytes, 0, bytes.length);
            }
            if (isNull) {
                column.markNull(column.size() - 1);
            }
        }
    }

    private static long asLong(BinaryRow key, int i, DataType type) {
        return switch (Form.of(type)) {
            case BOOLEAN, INT8 -> key.getByte(i);
            case INT16 -> key.getShort(i);
            case INT32, FLOAT -> key.getInt(i);
            case MICROS ->
                key.getTimestamp(i, DataTypeChecks.getPrecision(type)).toMicros();
            default -> key.getLong(i);
        };
    }

    private static byte[] asBytes(BinaryRow key, int i, DataType type) {
        return switch (Form.of(type)) {
            case BYTES -> key.getBinary(i);
            case INT96 -> int96(key.getTimestamp(i, DataTypeChecks.getPrecision(type)));
            case WIDE_DECIMAL -> {
                int precision = DataTypeChecks.getPrecision(type);
                byte[] least = key.getDecimal(i, precision, DataTypeChecks.getScale(type))
                        .toUnscaledBytes();
                byte[] value = new byte[ParquetSchemaConverter.computeMinBytesForDecimalPrecision(precision)];
                Arrays.fill(value, (byte) (least[0] < 0 ? -1 : 0));
                System.arraycopy(least, 0, value, value.length - least.length, least.length);
                yield value;
            }
            default -> throw new IllegalArgumentException("Not a type of key: " + type);
        };
    }

    private static byte[] int96(Timestamp time) {
        long millis = time.getMillisecond();
        return ByteBuffer.allocate(Form.INT96_BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(
                        Math.floorMod(millis, Form.MILLIS_PER_DAY) * Form.NANOS_PER_MILLI + time.getNanoOfMillisecond())
                .putInt((int) Math.floorDiv(millis, Form.MILLIS_PER_DAY) + Form.JULIAN_EPOCH_DAY)
                .array();
    }
}
