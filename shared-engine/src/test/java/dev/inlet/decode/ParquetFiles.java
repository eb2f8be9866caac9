package dev.inlet.decode;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.ObjIntConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** Writes Parquet with parquet-java, which Spark, Hive and Flink use, and with DuckDB. */
final class ParquetFiles {
    static final String MANY_TYPES = """
            SELECT i, (i % 100)::TINYINT tiny, (18446744073709551615::UBIGINT - i::UBIGINT) huge, i::UINTEGER + 4e9::UINTEGER unsigned,
              CASE WHEN i % 3 > 0 THEN i / 7 END ratio, (i / 8)::FLOAT single, i % 2 = 0 even,
              (i * -0.01)::DECIMAL(9, 2) small, (i * 123456789012345678.9012)::DECIMAL(38, 4) big,
              CASE WHEN i % 5 > 0 THEN 'é' || i % 9 END label, md5(i::TEXT) hash, unhex(md5(i::TEXT)) bytes, md5(i::TEXT)::UUID id,
              DATE '1969-12-01' + i::INT dated, TIMESTAMP '1969-12-31 23:00:00' + to_microseconds(i * 1000003) stamped,
              CASE WHEN i % 7 > 0 THEN [CASE WHEN j <> 1 THEN [j, i] END FOR j IN range(i % 4)] END lists,
              CASE WHEN i % 11 > 0 THEN {'n': i, 'tags': MAP {'k' || i % 2: [i]}} END nested
            FROM range(5000) t(i)""";

    private static final String PHYSICAL = """
        message m { optional boolean b; optional int32 i; required int64 l; optional float f; required double d;
          optional binary s (STRING); required fixed_len_byte_array(2) x; repeated int64 r; }""";

    private ParquetFiles() {}

    static byte[] write(
            String schema, UnaryOperator<ExampleParquetWriter.Builder> settings, int rows, ObjIntConsumer<Group> filler)
            throws IOException {
        MessageType type = MessageTypeParser.parseMessageType(schema);
        Path file = Files.createTempFile("inlet", ".parquet");
        try {
            var builder = ExampleParquetWriter.builder(new LocalOutputFile(file))
                    .withType(type)
                    .withWriteMode(ParquetFileWriter.Mode.OVERWRITE);
            try (ParquetWriter<Group> writer = settings.apply(builder).build()) {
                for (int i = 0; i < rows; i++) {
                    Group row = new SimpleGroup(type);
                    filler.accept(row, i);
                    writer.write(row);
                }
            }
            return Files.readAllBytes(file);
        } finally {
            Files.delete(file);
        }
    }

    /** The settings under which the writer chooses each of its encodings. */
    enum Encodings {
        PLAIN,
        DICTIONARY,
        DELTAS,
        DICTIONARY_THEN_DELTAS,
        SPLIT_STREAMS;

        ExampleParquetWriter.Builder apply(ExampleParquetWriter.Builder builder) {
            builder.withWriterVersion(
                            this == PLAIN || this == DICTIONARY ? WriterVersion.PARQUET_1_0 : WriterVersion.PARQUET_2_0)
                    .withDictionaryEncoding(this == DICTIONARY || this == DICTIONARY_THEN_DELTAS)
                    .withDictionaryPageSize(this == DICTIONARY ? 1 << 20 : 2_000)
                    .withPageRowCountLimit(300)
                    .withPageWriteChecksumEnabled(false);
            Stream.of("i", "l", "f", "d", "x")
                    .forEach(column -> builder.withByteStreamSplitEncoding(column, this == SPLIT_STREAMS));
            return builder;
        }
    }

    /** Random values of each physical type, which repeat at first. Adds the rows, as {@link Rows} prints them, to the list. */
    static byte[] physical(Encodings encodings, int rows, List<String> printed) throws IOException {
        Random random = new Random(1);
        return write(PHYSICAL, encodings::apply, rows, (row, at) -> {
            long l = at < 400 ? at % 3 : random.nextLong() >> (at / 32 % 64);
            int i = (int) l;
            String s = at % 7 == 0 ? "" : "prefix é " + l;
            byte[] x = {(byte) (l >> 8), (byte) l};
            boolean full = at % 5 > 0;
            row.append("l", l).append("d", l / 3.0).append("x", Binary.fromConstantByteArray(x));
            if (full) {
                row.append("b", l > 0)
                        .append("i", i)
                        .append("f", i / 7f)
                        .append("s", s)
                        .append("r", l)
                        .append("r", -l);
            }
            printed.add(String.join(
                    "|",
                    full ? (l > 0) + "|" + i : "∅|∅",
                    "" + l,
                    full ? "" + i / 7f : "∅",
                    "" + l / 3.0,
                    full ? s : "∅",
                    HexFormat.of().formatHex(x),
                    (full ? List.of(l, -l) : List.of()).toString()));
        });
    }

    static List<byte[]> smallOnes() throws IOException, SQLException {
        List<byte[]> files = new ArrayList<>();
        for (Encodings encodings : Encodings.values()) {
            files.add(physical(encodings, 9, new ArrayList<>()));
        }
        Path file = Files.createTempFile("inlet", ".parquet");
        for (String codec : List.of("uncompressed", "snappy", "gzip", "zstd", "lz4_raw", "brotli")) {
            String query =
                    codec.equals("uncompressed") ? MANY_TYPES + " LIMIT 4" : "SELECT repeat('ab', 40) s, [1, 2] l";
            Duck.run("COPY (" + query + ") TO '" + file + "' (FORMAT parquet, COMPRESSION '" + codec + "')");
            files.add(Files.readAllBytes(file));
        }
        Files.delete(file);
        return files;
    }
}
