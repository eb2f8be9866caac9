package dev.inlet.paimon.write.block;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.Blob;
import org.apache.paimon.data.Decimal;
import org.apache.paimon.data.InternalArray;
import org.apache.paimon.data.InternalMap;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.data.InternalVector;
import org.apache.paimon.data.Timestamp;
import org.apache.paimon.data.variant.Variant;
import org.apache.paimon.memory.MemorySegment;
import org.apache.paimon.types.RowKind;

/** One row of a block as Paimon's code wants it, valid while the block is unchanged. */
public final class BlockRow implements InternalRow {
    private final Block block;
    private final int row;
    private RowKind kind;

    public BlockRow(Block block, int row) {
        this.block = block;
        this.row = row;
        this.kind = block.kind(row);
    }

    @Override
    public int getFieldCount() {
        return block.width();
    }

    @Override
    public RowKind getRowKind() {
        return kind;
    }

    @Override
    public void setRowKind(RowKind kind) {
        this.kind = kind;
    }

    @Override
    public boolean isNullAt(int pos) {
        return block.column(pos).isNull(row);
    }

    @Override
    public boolean getBoolean(int pos) {
        return getLong(pos) != 0;
    }

    @Override
    public byte getByte(int pos) {
        return (byte) getLong(pos);
    }

    @Override
    public short getShort(int pos) {
        return (short) getLong(pos);
    }

    @Override
    public int getInt(int pos) {
        return (int) getLong(pos);
    }

    @Override
    public long getLong(int pos) {
        return ((LongColumn) block.column(pos)).values()[row];
    }

    @Override
    public float getFloat(int pos) {
        return Float.intBitsToFloat(getInt(pos));
    }

    @Override
    public double getDouble(int pos) {
        return Double.longBitsToDouble(getLong(pos));
    }

    @Override
    public BinaryString getString(int pos) {
        // A copy, since statistics and merge functions keep strings beyond the life of the block.
        return BinaryString.fromBytes(getBinary(pos));
    }

    @Override
    public Decimal getDecimal(int pos, int precision, int scale) {
        return block.column(pos) instanceof LongColumn
                ? Decimal.fromUnscaledLong(getLong(pos), precision, scale)
                : Decimal.fromUnscaledBytes(getBinary(pos), precision, scale);
    }

    @Override
    public Timestamp getTimestamp(int pos, int precision) {
        if (block.column(pos) instanceof LongColumn) {
            return precision <= 3 ? Timestamp.fromEpochMillis(getLong(pos)) : Timestamp.fromMicros(getLong(pos));
        }
        ByteBuffer int96 = ByteBuffer.wrap(getBinary(pos)).order(ByteOrder.LITTLE_ENDIAN);
        long nanos = int96.getLong();
        long midnight = ((long) int96.getInt() - Form.JULIAN_EPOCH_DAY) * Form.MILLIS_PER_DAY;
        return Timestamp.fromEpochMillis(midnight + nanos / Form.NANOS_PER_MILLI, (int) (nanos % Form.NANOS_PER_MILLI));
    }

    @Override
    public byte[] getBinary(int pos) {
        return ((BytesColumn) block.column(pos)).copyOf(row);
    }

    @Override
    public Variant getVariant(int pos) {
        return nested(pos).getVariant(0);
    }

    @Override
    public Blob getBlob(int pos) {
        throw new UnsupportedOperationException("A block holds no BLOB");
    }

    @Override
    public InternalArray getArray(int pos) {
        return nested(pos).getArray(0);
    }

    @Override
    public InternalVector getVector(int pos) {
        return nested(pos).getVector(0);
    }

    @Override
    public InternalMap getMap(int pos) {
        return nested(pos).getMap(0);
    }

    @Override
    public InternalRow getRow(int pos, int numFields) {
        return nested(pos).getRow(0, numFields);
    }

    private BinaryRow nested(int pos) {
        byte[] bytes = getBinary(pos);
        BinaryRow holder = new BinaryRow(1);
        holder.pointTo(MemorySegment.wrap(bytes), 0, bytes.length);
        return holder;
    }
}
