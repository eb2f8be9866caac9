package dev.inlet.simulation;

import java.util.List;
import java.util.function.IntToLongFunction;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.types.DataTypeRoot;
import org.apache.paimon.types.RowType;

/** A row that tells where it came from: its file's number, and its place there. Another engine's has file 0. */
record Row(long key, long file, long place, String op, String note) {
    static final String HEADER = "k,file,place,op,note";
    static final String DELETE = "-D";

    /** A table that was inferred from a file with no rows has text in every column. */
    static Row of(InternalRow row, RowType type) {
        IntToLongFunction number = column ->
                isText(type, column) ? Long.parseLong(row.getString(column).toString()) : row.getLong(column);
        Row read = new Row(
                number.applyAsLong(0),
                number.applyAsLong(1),
                number.applyAsLong(2),
                row.getString(3).toString(),
                row.getString(4).toString());
        Photos.check(read, row, type);
        return read;
    }

    InternalRow as(RowType type) {
        List<Object> values = List.of(key, file, place, op, note);
        GenericRow row = new GenericRow(type.getFieldCount());
        for (int column = 0; column < values.size(); column++) {
            Object value = values.get(column);
            row.setField(column, isText(type, column) ? BinaryString.fromString(value.toString()) : value);
        }
        return row;
    }

    private static boolean isText(RowType type, int column) {
        return type.getTypeAt(column).is(DataTypeRoot.VARCHAR);
    }

    String csv() {
        return key + "," + file + "," + place + "," + op + "," + (note.contains("\n") ? '"' + note + '"' : note);
    }

    @Override
    public String toString() {
        return key + "@" + file + "." + place + (note.startsWith("n") ? "" : " " + note.strip());
    }
}
