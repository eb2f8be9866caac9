package dev.inlet.paimon.write;

import dev.inlet.paimon.write.block.EmptyValues;
import java.util.ArrayList;
import java.util.List;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.RowKind;

/**
 * Strips a delete down to what places and orders it. Paimon's partial-update and aggregation start the key's next row
 * from the values of its delete, which would bring those back.
 */
final class BareDeletes {
    private final List<InternalRow.FieldGetter> values = new ArrayList<>();

    BareDeletes(FileStoreTable table) {
        for (DataField column : table.rowType().getFields()) {
            String name = column.name();
            boolean kept = table.primaryKeys().contains(name)
                    || table.partitionKeys().contains(name)
                    || table.coreOptions().sequenceField().contains(name)
                    || table.coreOptions().rowkindField().filter(name::equals).isPresent();
            values.add(
                    kept
                            ? InternalRow.createFieldGetter(column.type(), values.size())
                            : row -> EmptyValues.of(column.type()));
        }
    }

    InternalRow strip(InternalRow row) {
        if (row.getRowKind() != RowKind.DELETE) {
            return row;
        }
        return GenericRow.ofKind(
                RowKind.DELETE,
                values.stream().map(value -> value.getFieldOrNull(row)).toArray());
    }
}
