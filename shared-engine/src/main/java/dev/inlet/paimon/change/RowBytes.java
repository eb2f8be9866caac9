package dev.inlet.paimon.change;

import java.util.Arrays;
import java.util.List;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.data.serializer.InternalRowSerializer;
import org.apache.paimon.memory.MemorySegment;
import org.apache.paimon.types.RowKind;
import org.apache.paimon.types.RowType;
import org.apache.paimon.utils.ProjectedRow;

/** Some columns of a row as bytes, which are equal only if the values are. */
public final class RowBytes {
    private final ProjectedRow projected;
    private final InternalRowSerializer serializer;

    public RowBytes(RowType type, List<String> columns) {
        this.projected = ProjectedRow.from(type.getFieldIndices(columns));
        this.serializer = new InternalRowSerializer(type.project(columns));
    }

    RowBytes(RowType type) {
        this(type, type.getFieldNames());
    }

    public boolean areEqual(InternalRow one, InternalRow other) {
        return Arrays.equals(of(one), of(other));
    }

    byte[] of(InternalRow row) {
        BinaryRow binary = serializer.toBinaryRow(projected.replaceRow(row));
        binary.setRowKind(RowKind.INSERT);
        return binary.copy().toBytes();
    }

    BinaryRow row(byte[] bytes) {
        BinaryRow row = new BinaryRow(serializer.getArity());
        row.pointTo(MemorySegment.wrap(bytes), 0, bytes.length);
        return row;
    }
}
