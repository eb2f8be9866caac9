package dev.inlet.paimon.blob;

import dev.inlet.table.InvalidTable;
import dev.inlet.table.TableName;
import java.util.Arrays;
import java.util.Optional;
import org.apache.paimon.data.BlobViewStruct;

/** Names the BLOB in one column and row of another table. */
public record View(TableName table, int fieldId, long rowId) {
    /** Empty unless the bytes are exactly one view, of a table's main branch. */
    public static Optional<View> parse(byte[] bytes) {
        try {
            BlobViewStruct view = BlobViewStruct.deserialize(bytes);
            return Arrays.equals(view.serialize(), bytes)
                    ? Optional.of(
                            new View(TableName.parse(view.identifier().getFullName()), view.fieldId(), view.rowId()))
                    : Optional.empty();
        } catch (IllegalArgumentException | UnsupportedOperationException | InvalidTable malformed) {
            return Optional.empty();
        }
    }

    @Override
    public String toString() {
        return "row " + rowId + ", field " + fieldId + " of " + table;
    }
}
