package dev.inlet.rows;

import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import org.apache.arrow.vector.FieldVector;
import org.apache.paimon.types.RowKind;
import org.jspecify.annotations.Nullable;

/**
 * Some rows of one file, with a vector for each column of the table, in its order and as {@link ArrowTypes} lays it out.
 * Every value fits its column's type, length, precision and nullability. Whoever holds the batch closes it.
 *
 * @param lines gives the line of a row, as {@link Fault#line} counts it
 * @param kinds gives the change that a row asks for; null if all are inserts. A delete or an update's old row needs only
 *     its key and {@code sequence.field}, and may be null in any other column.
 * @param records how many records of the input the rows come from; an update may give two rows
 */
public record RowBatch(
        List<FieldVector> columns,
        int size,
        IntToLongFunction lines,
        @Nullable IntFunction<RowKind> kinds,
        int records) implements AutoCloseable {
    /** A batch with one row for each record. */
    public RowBatch(
            List<FieldVector> columns, int size, IntToLongFunction lines, @Nullable IntFunction<RowKind> kinds) {
        this(columns, size, lines, kinds, size);
    }

    /** A batch of inserts. */
    public RowBatch(List<FieldVector> columns, int size, IntToLongFunction lines) {
        this(columns, size, lines, null);
    }

    /** The same vectors as other changes. Close one of the two batches. */
    public RowBatch withKinds(IntFunction<RowKind> others) {
        return new RowBatch(columns, size, lines, others, records);
    }

    public RowKind kind(int row) {
        return kinds == null ? RowKind.INSERT : kinds.apply(row);
    }

    @Override
    public void close() {
        columns.forEach(FieldVector::close);
    }
}
