package dev.inlet.paimon.rewrite;

import dev.inlet.paimon.write.block.BlockLoader;
import dev.inlet.paimon.write.block.BlockRow;
import dev.inlet.rows.RowBatch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.apache.arrow.vector.FieldVector;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.data.JoinedRow;
import org.apache.paimon.data.serializer.InternalRowSerializer;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.RowType;
import org.apache.paimon.utils.InternalRowUtils;
import org.apache.paimon.utils.ProjectedRow;
import org.jspecify.annotations.Nullable;

/** One value for each of some columns of a table. */
public final class Constants {
    private final RowType type;
    private final BinaryRow row;
    private final List<@Nullable Object> inArrow = new ArrayList<>();

    /** Copies the first row of a batch. */
    public Constants(RowType type, RowBatch batch) {
        this.type = type;
        batch.columns().forEach(vector -> inArrow.add(vector.getObject(0)));
        if (inArrow.isEmpty()) {
            row = BinaryRow.EMPTY_ROW;
        } else {
            BlockLoader loader = new BlockLoader(type);
            loader.load(batch, 0, 1);
            row = new InternalRowSerializer(type)
                    .toBinaryRow(new BlockRow(loader.block(), 0))
                    .copy();
        }
    }

    public RowType type() {
        return type;
    }

    /** Whether a vector has one of the values at a row. Here null equals null. */
    public boolean isAt(int constant, FieldVector vector, int at) {
        return Objects.deepEquals(inArrow.get(constant), vector.getObject(at));
    }

    /** Whether a row, whose type has all these columns, has all these values. */
    boolean areIn(InternalRow other, RowType otherType) {
        for (int i = 0; i < type.getFieldCount(); i++) {
            DataField field = type.getFields().get(i);
            Object theirs = InternalRowUtils.get(other, otherType.getFieldIndex(field.name()), field.type());
            if (!Objects.deepEquals(InternalRowUtils.get(row, i, field.type()), theirs)) {
                return false;
            }
        }
        return true;
    }

    boolean hasNull() {
        return inArrow.contains(null);
    }

    /** Puts the values into rows of a type, wherever it has their columns. Each result lasts until the next call. */
    UnaryOperator<InternalRow> setIn(RowType target) {
        int width = target.getFieldCount();
        int[] from = new int[width];
        Arrays.setAll(from, i -> {
            int constant = type.getFieldIndex(target.getFieldNames().get(i));
            return constant < 0 ? i : width + constant;
        });
        JoinedRow both = new JoinedRow();
        ProjectedRow result = ProjectedRow.from(from);
        return old -> result.replaceRow(both.replace(old, row));
    }
}
