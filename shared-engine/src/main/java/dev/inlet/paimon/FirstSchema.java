package dev.inlet.paimon;

import java.util.function.Predicate;
import org.apache.paimon.schema.TableSchema;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.Table;

/** Tells whether a table has had a column since it was created. It reads the first schema only if it is asked. */
public final class FirstSchema implements Predicate<String> {
    private final Table table;
    private int highestFieldId = -1;

    public FirstSchema(Table table) {
        this.table = table;
    }

    @Override
    public boolean test(String column) {
        if (!table.rowType().containsField(column)) {
            return false;
        }
        if (highestFieldId < 0) {
            FileStoreTable stored = (FileStoreTable) table;
            TableSchema first = stored.schema().id() == 0
                    ? stored.schema()
                    : stored.schemaManager().schema(0);
            highestFieldId = first.highestFieldId();
        }
        return table.rowType().getField(column).id() <= highestFieldId;
    }
}
