package dev.inlet.paimon.write.block;

import dev.inlet.rows.ArrowTypes;
import dev.inlet.rows.RowBatch;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.FieldVector;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.serializer.InternalRowSerializer;
import org.apache.paimon.format.parquet.ParquetSchemaConverter;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeChecks;
import org.apache.paimon.types.RowType;

/** Copies rows out of Arrow's vectors, in bulk for all but nested types. */
public final class BlockLoader {
    /** The most rows of one load: few enough to stay in the processor's cache while they are routed. */
    public static final int MAX_ROWS = 4096;

    private static final int ARROW_DECIMAL_BYTES = 16;

    private final RowType type;
    private final Block block;
    private final byte[] bytes = new byte[MAX_ROWS * ARROW_DECIMAL_BYTES];
    private final int[] ints = new int[MAX_ROWS];
    private final long[] longs = new long[MAX_ROWS * 2];

    public BlockLoader(RowType type) {
        this.type = type;
        this.block = new Block(type);
    }

    /** The block that every load refills. */
    public Block block() {
        return block;
    }

    /**
     * Loads so many rows from {@code start}, which is a multiple of 8. Where a delete is null in a NOT NULL column, which
     * no data file can hold, it gets the {@link EmptyValues empty value} of the type.
     */
    public void load(RowBatch batch, int start, int rows) {
        for (int c = 0; c < block.width(); c++) {
            FieldVector vector = batch.columns().get(c);
            if (block.column(c) instanceof LongColumn column) {
                loadLongs(vector.getDataBuffer(), Form.of(type.getTypeAt(c)), start, rows, column.reset(rows));
            } else {
                loadBytes(vector, type.getTypeAt(c), start, rows, (BytesColumn) block.column(c));
            }
            loadNulls(vector.getValidityBuffer(), type.getTypeAt(c), start, rows, block.column(c));
        }
        block.kinds().reset(rows);
        for (int row = 0; batch.kinds() != null && row < rows; row++) {
            block.setKind(row, batch.kind(start + row));
        }
    }

    private void loadLongs(ArrowBuf data, Form form, int start, int rows, long[] values) {
        switch (form) {
            case BOOLEAN -> {
                data.getBytes(start >> 3, bytes, 0, (rows + 7) >> 3);
                for (int i = 0; i < rows; i++) {
                    values[i] = bytes[i >> 3] >> (i & 7) & 1;
                }
            }
            case INT8, INT16 -> {
                ByteBuffer narrow = view(data, start, rows, form == Form.INT8 ? 1 : 2);
                for (int i = 0; i < rows; i++) {
                    values[i] = form == Form.INT8 ? narrow.get() : narrow.getShort();
                }
            }
            case INT32, FLOAT -> {
                view(data, start, rows, Integer.BYTES).asIntBuffer().get(ints, 0, rows);
                widen(ints, rows, values);
            }
            case DECIMAL -> {
                view(data, start, rows, ARROW_DECIMAL_BYTES).asLongBuffer().get(longs, 0, 2 * rows);
                lowHalves(longs, rows, values);
            }
            default -> view(data, start, rows, Long.BYTES).asLongBuffer().get(values, 0, rows);
        }
        if (form == Form.MILLIS) {
            for (int i = 0; i < rows; i++) {
                values[i] = Math.floorDiv(values[i], 1000);
            }
        }
    }

    private static void widen(int[] from, int rows, long[] to) {
        for (int i = 0; i < rows; i++) {
            to[i] = from[i];
        }
    }

    private static void lowHalves(long[] from, int rows, long[] to) {
        for (int i = 0; i < rows; i++) {
            to[i] = from[2 * i];
        }
    }

    private void loadBytes(FieldVector vector, DataType of, int start, int rows, BytesColumn column) {
        column.clear();
        switch (Form.of(of)) {
            case BYTES -> loadVariableWidth(vector, start, rows, column);
            case WIDE_DECIMAL -> loadWideDecimals(vector.getDataBuffer(), of, start, rows, column);
            case INT96 -> loadFineTimestamps(vector.getDataBuffer(), start, rows, column);
            default -> loadNested(vector, of, start, rows, column);
        }
    }

    private static void loadVariableWidth(FieldVector vector, int start, int rows, BytesColumn column) {
        ByteBuffer source = view(vector.getOffsetBuffer(), start, rows + 1, Integer.BYTES);
        int first = source.getInt(0);
        int length = source.getInt(rows * Integer.BYTES) - first;
        int[] offsets = column.reset(rows, length);
        source.asIntBuffer().get(offsets, 0, rows + 1);
        for (int i = 0; first != 0 && i <= rows; i++) {
            offsets[i] -= first;
        }
        vector.getDataBuffer().getBytes(first, column.data(), 0, length);
    }

    private void loadWideDecimals(ArrowBuf data, DataType of, int start, int rows, BytesColumn column) {
        data.getBytes((long) start * ARROW_DECIMAL_BYTES, bytes, 0, rows * ARROW_DECIMAL_BYTES);
        byte[] value =
                new byte[ParquetSchemaConverter.computeMinBytesForDecimalPrecision(DataTypeChecks.getPrecision(of))];
        for (int i = 0; i < rows; i++) {
            for (int b = 0; b < value.length; b++) {
                value[value.length - 1 - b] = bytes[i * ARROW_DECIMAL_BYTES + b];
            }
            column.add(value, 0, value.length);
        }
    }

    private static void loadFineTimestamps(ArrowBuf data, int start, int rows, BytesColumn column) {
        ByteBuffer source = view(data, start, rows, ArrowTypes.FINE_TIMESTAMP_BYTES);
        byte[] value = new byte[Form.INT96_BYTES];
        ByteBuffer target = ByteBuffer.wrap(value).order(ByteOrder.LITTLE_ENDIAN);
        for (int i = 0; i < rows; i++) {
            long millis = source.getLong();
            target.putLong(0, Math.floorMod(millis, Form.MILLIS_PER_DAY) * Form.NANOS_PER_MILLI + source.getInt());
            target.putInt(Long.BYTES, (int) Math.floorDiv(millis, Form.MILLIS_PER_DAY) + Form.JULIAN_EPOCH_DAY);
            column.add(value, 0, value.length);
        }
    }

    private static void loadNested(FieldVector vector, DataType of, int start, int rows, BytesColumn column) {
        InternalRowSerializer serializer = new InternalRowSerializer(of.nullable());
        GenericRow row = new GenericRow(1);
        for (int i = 0; i < rows; i++) {
            Object given = ArrowValues.get(vector, of, start + i);
            row.setField(0, given == null ? EmptyValues.of(of) : given);
            byte[] value = serializer.toBinaryRow(row).toBytes();
            column.add(value, 0, value.length);
        }
    }

    /** The slot of a null is zeroed, so that all nulls are the same value to a {@link Dictionary}. */
    private void loadNulls(ArrowBuf validity, DataType of, int start, int rows, Column column) {
        validity.getBytes(start >> 3, bytes, 0, (rows + 7) >> 3);
        for (int group = 0; group < rows; group += 8) {
            for (int missing = ~bytes[group >> 3] & 0xFF; missing != 0; missing &= missing - 1) {
                int row = group + Integer.numberOfTrailingZeros(missing);
                if (row < rows && of.isNullable()) {
                    column.markNull(row);
                    zero(column, row);
                } else if (row < rows) {
                    makeEmpty(column, Form.of(of), row);
                }
            }
        }
    }

    private static void makeEmpty(Column column, Form form, int row) {
        if (form != Form.NESTED) {
            zero(column, row);
        }
        if (form == Form.INT96 && column instanceof BytesColumn of) {
            ByteBuffer.wrap(of.data())
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putInt(of.start(row) + Long.BYTES, Form.JULIAN_EPOCH_DAY);
        }
    }

    private static void zero(Column column, int row) {
        if (column instanceof BytesColumn of) {
            Arrays.fill(of.data(), of.start(row), of.start(row + 1), (byte) 0);
        } else {
            ((LongColumn) column).values()[row] = 0;
        }
    }

    private static ByteBuffer view(ArrowBuf buffer, int start, int count, int width) {
        return buffer.nioBuffer((long) start * width, count * width).order(ByteOrder.LITTLE_ENDIAN);
    }
}
