package dev.inlet.crash;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.Zstd;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;

/**
 * A file that is past one limit.
 *
 * @param key where it is staged, which tells a job file from data
 * @param definition the table file without its first line; empty for a table that the file would create
 * @param limit what its refusal must say
 */
record Excess(String table, String key, String definition, Supplier<byte[]> content, String limit) {
    private static final int MB = 1 << 20;
    private static final String BY_A = "columns: [{name: a, type: STRING}]\npartition-by: [a]";

    Excess(String table, String definition, Supplier<byte[]> content, String limit) {
        this(table, "1-excess", definition, content, limit);
    }

    static List<Excess> all() {
        return List.of(
                text("csv_record", "", () -> "a\n\"" + "x".repeat(17 * MB), "limit of 16 MB"),
                text("json_record", "", () -> "{\"a\":\"" + "x".repeat(17 * MB) + "\"}", "limit of 16 MB"),
                text(
                        "decoded_record",
                        "columns: [{name: a, type: STRING}, {name: l, type: 'ARRAY<ROW<" + each(16, "f%d BIGINT", ",")
                                + ">>'}]",
                        () -> "{\"l\":[" + "null,".repeat(600_000) + "null]}",
                        "limit of 64 MB"),
                text("values", "", () -> "{\"a\":[" + "1,".repeat(2_000_000) + "1]}", "limit of 2,000,000 values"),
                text("csv_columns", "", () -> ",x".repeat(4 * MB), "limit of 10,000 columns"),
                text("json_columns", "", () -> each(10_001, "{\"c%d\":1}", "\n"), "limit of 10,000 columns"),
                text("nesting", "", () -> "{\"a\":" + "[".repeat(MB), "limit of 64 levels"),
                text("digits", "columns: [{name: a, type: DOUBLE}]", () -> "a\n0." + "1".repeat(MB), "limit of 1,000"),
                text("partitions", BY_A, () -> "a\n" + each(20_001, "%d", "\n"), "20,000 partitions"),
                text("partition_name", BY_A, () -> "a\n" + "x".repeat(MB), "255"),
                job("job_files", () -> each(10_001, "\"_d/%d.csv\"", ","), "10,000"),
                job("job_bytes", () -> "\"_d/a.csv\",".repeat(2 * MB) + "1", "larger than 4 MB"),
                new Excess("footer", "", () -> parquetEndingIn(new byte[0], new byte[65 * MB]), "limit of 64 MB"),
                new Excess("page", "", () -> parquetWithPageOf(257 * MB), "limit of 256 MB"),
                new Excess("page_in_heap", "", () -> parquetWithPageOf(250 * MB), "half of the heap"),
                new Excess("arrow_metadata", "", Excess::arrowWithVastMetadata, "limit of 64 MB"),
                new Excess("packed_parquet", "", () -> packed("PAR1\0", new byte[MB], 300), "limit of"),
                new Excess(
                        "expansion",
                        "",
                        () -> packed("a\n", ("x".repeat(MB) + "\n").getBytes(UTF_8), 10_000),
                        "1000 times"));
    }

    private static Excess text(String table, String definition, Supplier<String> text, String limit) {
        return new Excess(table, definition, () -> text.get().getBytes(UTF_8), limit);
    }

    private static Excess job(String table, Supplier<String> files, String limit) {
        return new Excess(
                table, "1-excess.load.json", "", () -> ("{\"files\":[" + files.get() + "]}").getBytes(UTF_8), limit);
    }

    private static String each(int count, String pattern, String between) {
        return IntStream.range(0, count)
                .mapToObj(i -> pattern.replace("%d", "" + i))
                .collect(Collectors.joining(between));
    }

    private static byte[] packed(String start, byte[] piece, int times) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.writeBytes(Zstd.compress(start.getBytes(UTF_8)));
        Collections.nCopies(times, Zstd.compress(piece)).forEach(out::writeBytes);
        return out.toByteArray();
    }

    private static byte[] arrowWithVastMetadata() {
        return ByteBuffer.allocate(66 * MB)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(-1)
                .putInt(65 * MB)
                .array();
    }

    private static byte[] parquetWithPageOf(int expandedBytes) {
        try {
            byte[] values = Zstd.compress(new byte[Integer.BYTES]);
            ByteArrayOutputStream page = new ByteArrayOutputStream();
            Util.writePageHeader(
                    new PageHeader(PageType.DATA_PAGE, expandedBytes, values.length)
                            .setData_page_header(new DataPageHeader(1, Encoding.PLAIN, Encoding.RLE, Encoding.RLE)),
                    page);
            page.writeBytes(values);
            ColumnChunk chunk = new ColumnChunk(4)
                    .setMeta_data(new ColumnMetaData(
                            Type.INT32,
                            List.of(Encoding.PLAIN),
                            List.of("a"),
                            CompressionCodec.ZSTD,
                            1,
                            expandedBytes,
                            page.size(),
                            4));
            List<SchemaElement> schema = List.of(
                    new SchemaElement("m").setNum_children(1),
                    new SchemaElement("a").setType(Type.INT32).setRepetition_type(FieldRepetitionType.REQUIRED));
            ByteArrayOutputStream footer = new ByteArrayOutputStream();
            Util.writeFileMetaData(
                    new FileMetaData(1, schema, 1, List.of(new RowGroup(List.of(chunk), page.size(), 1))), footer);
            return parquetEndingIn(page.toByteArray(), footer.toByteArray());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static byte[] parquetEndingIn(byte[] pages, byte[] footer) {
        byte[] magic = "PAR1".getBytes(UTF_8);
        return ByteBuffer.allocate(pages.length + footer.length + 12)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(magic)
                .put(pages)
                .put(footer)
                .putInt(footer.length)
                .put(magic)
                .array();
    }
}
