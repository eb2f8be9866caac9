package dev.inlet.blob;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.apache.paimon.data.Blob;
import org.apache.paimon.data.InternalArray;
import org.apache.paimon.data.InternalMap;
import org.apache.paimon.table.Table;
import org.apache.paimon.table.source.ReadBuilder;
import org.apache.paimon.types.ArrayType;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.MapType;
import org.apache.paimon.utils.InternalRowUtils;

/** Reads a table with Paimon alone, every payload included. */
public final class PaimonReader {
    private PaimonReader() {}

    /** The rows, sorted, as their values with bars between. A payload is {@code <base64>}. */
    public static List<String> rows(Table table) {
        List<String> rows = new ArrayList<>();
        List<DataType> types = table.rowType().getFieldTypes();
        ReadBuilder read = table.newReadBuilder();
        try {
            read.newRead().createReader(read.newScan().plan()).forEachRemaining(row -> {
                StringJoiner text = new StringJoiner("|");
                for (int i = 0; i < types.size(); i++) {
                    text.add(show(InternalRowUtils.get(row, i, types.get(i)), types.get(i)));
                }
                rows.add(text.toString());
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        rows.sort(null);
        return rows;
    }

    public static String shown(byte[] payload) {
        return "<" + Base64.getEncoder().encodeToString(payload) + ">";
    }

    private static String show(Object value, DataType type) {
        if (value instanceof Blob blob) {
            return shown(blob.toData());
        }
        if (value instanceof InternalArray array) {
            return elements(array, ((ArrayType) type).getElementType()).toString();
        }
        if (value instanceof InternalMap map) {
            List<String> keys = elements(map.keyArray(), ((MapType) type).getKeyType());
            List<String> values = elements(map.valueArray(), ((MapType) type).getValueType());
            Map<String, String> sorted = new TreeMap<>();
            for (int i = 0; i < keys.size(); i++) {
                sorted.put(keys.get(i), values.get(i));
            }
            return sorted.toString();
        }
        return String.valueOf(value);
    }

    private static List<String> elements(InternalArray array, DataType type) {
        List<String> elements = new ArrayList<>();
        for (int i = 0; i < array.size(); i++) {
            elements.add(show(InternalRowUtils.get(array, i, type), type));
        }
        return elements;
    }
}
