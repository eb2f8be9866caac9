package dev.inlet.iceberg;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;

/** Iceberg's own reader on a table's folder. As engines do, it follows the hint and knows nothing of Paimon. */
public record IcebergReader(Path folder) {
    public Table table() {
        try {
            String version = Files.readString(folder.resolve("metadata/version-hint.text"));
            String file =
                    folder.resolve("metadata/v" + version + ".metadata.json").toString();
            return new BaseTable(new StaticTableOperations(file, new LocalFiles()), "test", report -> {});
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Sorted, each as its values with commas between. */
    public List<String> rows() {
        return rows(Expressions.alwaysTrue());
    }

    public List<String> rows(Expression filter) {
        return rows(IcebergGenerics.read(table()).where(filter));
    }

    public static List<String> rows(IcebergGenerics.ScanBuilder scan) {
        List<String> rows = new ArrayList<>();
        try (CloseableIterable<Record> records = scan.build()) {
            records.forEach(record -> rows.add(fieldsOf(record)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        rows.sort(null);
        return rows;
    }

    private static String fieldsOf(Record record) {
        return IntStream.range(0, record.size())
                .mapToObj(i -> text(record.get(i)))
                .collect(Collectors.joining(","));
    }

    private static String text(Object value) {
        if (value instanceof Record record) {
            return "(" + fieldsOf(record) + ")";
        }
        if (value instanceof List<?> list) {
            return list.stream().map(IcebergReader::text).toList().toString();
        }
        if (value instanceof Map<?, ?> map) {
            Map<String, String> sorted = new TreeMap<>();
            map.forEach((key, entry) -> sorted.put(text(key), text(entry)));
            return sorted.toString();
        }
        return value instanceof ByteBuffer bytes
                ? StandardCharsets.UTF_8.decode(bytes.duplicate()).toString()
                : String.valueOf(value);
    }

    @SuppressWarnings("serial")
    private static final class LocalFiles implements FileIO {
        @Override
        public InputFile newInputFile(String location) {
            return org.apache.iceberg.Files.localInput(location);
        }

        @Override
        public OutputFile newOutputFile(String location) {
            throw new UnsupportedOperationException(location);
        }

        @Override
        public void deleteFile(String location) {
            throw new UnsupportedOperationException(location);
        }
    }
}
