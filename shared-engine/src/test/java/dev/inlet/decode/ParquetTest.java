package dev.inlet.decode;

import static dev.inlet.decode.Loader.inferring;
import static dev.inlet.decode.Loader.into;
import static dev.inlet.decode.ParquetFiles.MANY_TYPES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlet.rows.Fault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.temporal.JulianFields;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetTest {
    @TempDir
    Path folder;

    private InputFile written(String query, String options) throws SQLException, IOException {
        Duck.run("COPY (" + query + ") TO '" + folder.resolve("a.parquet") + "' (FORMAT parquet" + options + ")");
        return Loader.file("a.bin", Files.readAllBytes(folder.resolve("a.parquet")));
    }

    @ParameterizedTest
    @CsvSource({"uncompressed, V1", "snappy, V2", "gzip, V1", "zstd, V2", "lz4_raw, V1", "brotli, V2"})
    void everyCodecAndTypeReadsAsDuckDbWroteIt(String codec, String version) throws Exception {
        InputFile file = written(
                MANY_TYPES, ", COMPRESSION '" + codec + "', PARQUET_VERSION " + version + ", ROW_GROUP_SIZE 2048");
        List<String> expected = Duck.run(MANY_TYPES);
        Loader loader = inferring();
        assertThat(loader.load(file)).isEqualTo(expected);
        assertThat(Loader.DECODERS.cut(file, loader.target(), 3, false).slices())
                .hasSize(3);
        assertThat(loader.loadCut(file, 3)).isEqualTo(expected);
    }

    @Test
    void aReaderGoesOnInsideARowGroup() throws Exception {
        InputFile file = written("SELECT i, [i] l FROM range(30000) t(i)", ", ROW_GROUP_SIZE 12288");
        Loader loader = into("i INT", "l ARRAY<INT>");
        assertThat(loader.loadCut(file, 1))
                .isEqualTo(LongStream.range(0, 30_000)
                        .mapToObj(i -> i + "|[" + i + "]")
                        .toList());
        assertThat(loader.lines)
                .isEqualTo(LongStream.rangeClosed(1, 30_000).boxed().toList());
    }

    @Test
    void timestampsOfEveryUnitAreTheSameInstantBefore1970Too() throws Exception {
        String at = "'1969-12-31 23:59:58.5'";
        InputFile file = written(
                "SELECT " + at + "::TIMESTAMP_MS a, " + at + "::TIMESTAMP b, " + at + "::TIMESTAMP_NS c,"
                        + " '1969-12-31 23:59:58.5+00'::TIMESTAMPTZ d",
                "");
        assertThat(into("a TIMESTAMP(3)", "b TIMESTAMP(3)", "c TIMESTAMP(3)", "d TIMESTAMP(9)")
                        .load(file))
                .containsExactly(String.join("|", Collections.nCopies(4, "1969-12-31T23:59:58.500")));
        assertThat(into("a TIMESTAMP(0)")
                        .with("new-columns", "ignore")
                        .fault(file)
                        .problem())
                .contains("more digits");
    }

    @Test
    void aColumnThatIsAllNullTakesTheTablesType() throws Exception {
        assertThat(into("a INT", "b DATE", "c ARRAY<INT>").load(written("SELECT 1 a, NULL b, NULL::TEXT c", "")))
                .containsExactly("1|∅|∅");
    }

    @Test
    void theFirstBadRowIsNamedWhicheverColumnItIsIn() throws Exception {
        InputFile file = written(
                "SELECT CASE i WHEN 2500 THEN 999 ELSE 1 END a, CASE i WHEN 2400 THEN 999 ELSE 2 END b FROM range(3000) t(i)",
                "");
        Fault fault = into("a TINYINT", "b TINYINT").fault(file);
        assertThat(fault.line()).isEqualTo(2401);
        assertThat(fault.column()).isEqualTo("b");
        Loader loader = into("a TINYINT", "b TINYINT").skippingRows();
        assertThat(loader.load(file)).hasSize(2998).containsOnly("1|2");
        assertThat(loader.rejects)
                .extracting(Reject::text)
                .containsExactly("{\"a\":1,\"b\":999}", "{\"a\":999,\"b\":2}");
    }

    @Test
    void newColumnsAndFieldsKeepTheFilesTypes() throws Exception {
        Loader loader = into("s ROW<a INT>");
        assertThat(loader.load(written("SELECT {'a': 1, 'b': 2::SMALLINT} s, 1.50::DECIMAL(4, 2) d", "")))
                .containsExactly("(1, 2)|1.50");
        assertThat(loader.schema()).isEqualTo("s ROW<a INT, b SMALLINT>, d DECIMAL(4, 2)");
    }

    @Test
    void anIntervalIsRefusedByName() throws Exception {
        Fault fault = inferring().fault(written("SELECT INTERVAL 1 DAY wait", ""));
        assertThat(fault.column()).isEqualTo("wait");
        assertThat(fault.problem()).contains("INTERVAL");
    }

    @Test
    void aFileThatIsCutShortFails() throws Exception {
        written("SELECT 1 a", "");
        byte[] whole = Files.readAllBytes(folder.resolve("a.parquet"));
        assertThat(inferring()
                        .fault(Loader.file("a.parquet", Arrays.copyOf(whole, whole.length - 9)))
                        .problem())
                .contains("cut short");
        assertThat(inferring().load(Loader.file("a.parquet.gz", CompressionTest.gzip(whole))))
                .containsExactly("1");
    }

    @Test
    void damageAnywhereGivesRowsOrAFault() throws Exception {
        written(MANY_TYPES + " LIMIT 12", ", COMPRESSION uncompressed, PARQUET_VERSION V2");
        Damaged.assertNeverCrashes("a.parquet", Files.readAllBytes(folder.resolve("a.parquet")));
    }

    @ParameterizedTest
    @EnumSource(WriterVersion.class)
    void oldListLayoutsAreLists(WriterVersion version) throws IOException {
        MessageType schema = MessageTypeParser.parseMessageType("""
                message m {
                  repeated int32 bare;
                  optional group two (LIST) { repeated binary element (UTF8); }
                  optional group avro (LIST) { repeated group array { required boolean on; } }
                  optional group hive (LIST) { repeated group bag { optional int64 array_element; } }
                }""");
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(new LocalOutputFile(folder.resolve("a")))
                .withType(schema)
                .withWriterVersion(version)
                .withCompressionCodec(CompressionCodecName.GZIP)
                .withPageRowCountLimit(3)
                .build()) {
            for (int i = 0; i < 200; i++) {
                Group row = new SimpleGroup(schema).append("bare", 1).append("bare", 2);
                row.addGroup("two").append("element", "x");
                row.addGroup("avro").addGroup("array").append("on", true);
                row.addGroup("hive").addGroup("bag");
                writer.write(row);
                writer.write(new SimpleGroup(schema));
            }
        }
        assertThat(inferring().load(Loader.file("a", Files.readAllBytes(folder.resolve("a")))))
                .hasSize(400)
                .containsOnly("[1, 2]|[x]|[(true)]|[∅]", "[]|∅|∅|∅");
    }

    @ParameterizedTest
    @CsvSource({
        "PLAIN, PLAIN",
        "DICTIONARY, PLAIN_DICTIONARY",
        "DELTAS, DELTA_BINARY_PACKED DELTA_BYTE_ARRAY RLE",
        "DICTIONARY_THEN_DELTAS, RLE_DICTIONARY DELTA_BYTE_ARRAY",
        "SPLIT_STREAMS, BYTE_STREAM_SPLIT"
    })
    void everyEncodingReadsAsParquetJavaWroteIt(ParquetFiles.Encodings encodings, String used) throws Exception {
        List<String> rows = new ArrayList<>();
        byte[] bytes = ParquetFiles.physical(encodings, 3_000, rows);
        Files.write(folder.resolve("a"), bytes);
        assertThat(String.join(",", Duck.run("SELECT encodings FROM parquet_metadata('" + folder.resolve("a") + "')")))
                .contains(used.split(" ", -1));
        assertThat(inferring().load(Loader.file("a", bytes))).isEqualTo(rows);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1969-12-31T23:59:59.999999999",
                "1900-01-01T00:00:00.000000001",
                "0001-01-01T12:30",
                "1970-01-01T00:00"
            })
    void int96HoldsTimesBefore1970(LocalDateTime time) throws IOException {
        NanoTime stored = new NanoTime(
                (int) time.getLong(JulianFields.JULIAN_DAY), time.toLocalTime().toNanoOfDay());
        byte[] bytes = ParquetFiles.write(
                "message m { required int96 t; }", same -> same, 1, (row, i) -> row.add("t", stored));
        assertThat(inferring().load(Loader.file("a", bytes))).containsExactly(time.toString());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', textBlock = """
    int32 v (INTEGER(8,false)) > 255 > SMALLINT > 255
    int32 v (UINT_16) > 65535 > INT > 65535
    int32 v (UINT_32) > -1 > BIGINT > 4294967295
    int64 v (UINT_64) > -1 > DECIMAL(20, 0) > 18446744073709551615
    int32 v (INT_16) > -7 > SMALLINT > -7
    int32 v (TIME(MILLIS,true)) > 1500 > TIME(3) > 00:00:01.500
    int64 v (TIME(MICROS,false)) > 1500000 > TIME(3) > 00:00:01.500
    int64 v (TIME(NANOS,false)) > 1500000000 > TIME(3) > 00:00:01.500
    int64 v (TIMESTAMP(MILLIS,true)) > -1 > TIMESTAMP(6) WITH LOCAL TIME ZONE > 1969-12-31T23:59:59.999Z
    int64 v (TIMESTAMP(NANOS,false)) > -1 > TIMESTAMP(9) > 1969-12-31T23:59:59.999999999
    int64 v (DECIMAL(18,3)) > -1 > DECIMAL(18, 3) > -0.001
    binary v (DECIMAL(5,2)) > ff7f > DECIMAL(5, 2) > -1.29
    binary v (DECIMAL(50,1)) > 0100000000000000000000000000000000 > STRING > 34028236692093846346337460743176821145.6
    binary v (ENUM) > 6f6e > STRING > on
    binary v (JSON) > 5b315d > STRING > [1]
    binary v (BSON) > 0500000000 > BYTES > 0500000000
    fixed_len_byte_array(2) v (FLOAT16) > 00be > FLOAT > -1.5
    """)
    void everyLogicalTypeKeepsItsMeaning(String leaf, String stored, String type, String value) throws IOException {
        byte[] bytes = ParquetFiles.write("message m { required " + leaf + "; }", same -> same, 1, (row, i) -> {
            switch (leaf.substring(0, 5)) {
                case "int32" -> row.add("v", Integer.parseInt(stored));
                case "int64" -> row.add("v", Long.parseLong(stored));
                default ->
                    row.add("v", Binary.fromConstantByteArray(HexFormat.of().parseHex(stored)));
            }
        });
        Loader loader = inferring();
        assertThat(loader.load(Loader.file("a", bytes))).containsExactly(value);
        assertThat(loader.schema()).isEqualTo("v " + type);
    }
}
