package dev.inlet.decode;

import static dev.inlet.decode.ArrowFiles.write;
import static dev.inlet.decode.Loader.inferring;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlet.rows.Fault;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.DurationVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.complex.DenseUnionVector;
import org.apache.arrow.vector.compression.CompressionUtil.CodecType;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArrowTest {
    private static final List<String> ROWS = List.of(
            "short|large|18446744073709551615|-1.5|-12345678901234567890.12|1969-12-31|00:00:01.500"
                    + "|1969-12-31T23:59:59.999999999Z|∅|[7, 8]|5",
            ArrowFiles.LONG_TEXT + "|∅|∅|∅|∅|∅|∅|∅|∅|∅|5");

    private final BufferAllocator memory = new RootAllocator();

    @AfterEach
    void freesEverything() {
        memory.close();
    }

    @ParameterizedTest
    @CsvSource({"true, NO_COMPRESSION", "true, LZ4_FRAME", "false, ZSTD", "false, LZ4_FRAME"})
    void rareTypesReadAsTheyWereWritten(boolean file, CodecType codec) throws IOException {
        assertThat(inferring().load(Loader.file("a", write(new ArrowFiles(memory).rareTypes(), 2, 1, file, codec))))
                .isEqualTo(ROWS);
    }

    @ParameterizedTest
    @CsvSource({"true, 3", "false, 1"})
    void aFileIsCutByBatchAndAStreamGoesOnWhereItStopped(boolean file, int slices) throws IOException {
        IntVector numbers = new IntVector("n", memory);
        for (int i = 0; i < 5_000; i++) {
            numbers.setSafe(i, i);
        }
        byte[] bytes = write(List.of(numbers), 5_000, 6, file, CodecType.NO_COMPRESSION);
        Loader loader = Loader.into("n INT");
        List<String> whole = loader.load(Loader.file("a", bytes));
        assertThat(whole).hasSize(30_000).endsWith("4998", "4999");
        assertThat(Loader.DECODERS
                        .cut(Loader.file("a", bytes), loader.target(), 3, false)
                        .slices())
                .hasSize(slices);
        assertThat(loader.loadCut(Loader.file("a", bytes), 3)).isEqualTo(whole);
        assertThat(loader.loadCut(Loader.file("a.gz", CompressionTest.gzip(bytes)), 3))
                .isEqualTo(whole);
        assertThat(loader.fault(Loader.file("a", Arrays.copyOf(bytes, bytes.length - 999)))
                        .problem())
                .contains("cut short");
    }

    @Test
    void aDurationIsRefusedByName() throws IOException {
        FieldVector wait =
                new DurationVector("wait", FieldType.nullable(new ArrowType.Duration(TimeUnit.SECOND)), memory);
        Fault fault = inferring().fault(Loader.file("a", write(List.of(wait), 1, 1, true, CodecType.NO_COMPRESSION)));
        assertThat(fault.column()).isEqualTo("wait");
        assertThat(fault.problem()).contains("duration");
    }

    @Test
    void damageAnywhereGivesRowsOrAFault() throws IOException {
        Damaged.assertNeverCrashes(
                "a.arrow", write(new ArrowFiles(memory).rareTypes(), 2, 1, true, CodecType.NO_COMPRESSION));
        Damaged.assertNeverCrashes(
                "a.arrow", write(new ArrowFiles(memory).rareTypes(), 2, 1, false, CodecType.LZ4_FRAME));
    }

    @Test
    void listsMapsAndStructsOfEveryLayoutAreRead() throws IOException {
        Loader loader = inferring();
        assertThat(loader.load(Loader.file("a", write(new ArrowFiles(memory).nested(), 1, 1, true, CodecType.ZSTD))))
                .containsExactly("[65535]|[0.5, -1.0]|[(1, true)]|(1969-12-31T23:59:59)|" + "00".repeat(13));
        assertThat(loader.schema())
                .isEqualTo(
                        "large ARRAY<INT>, pair ARRAY<FLOAT>, map MAP<INT, BOOLEAN>, struct ROW<at TIMESTAMP(6)>, view BYTES");
    }

    @Test
    void eachBatchIsReadByTheDictionaryOfItsTime() throws IOException {
        assertThat(inferring().load(Loader.file("a", new ArrowFiles(memory).changingDictionary())))
                .containsExactly("a200", "∅", "a1", "b200", "∅", "b1");
    }

    @Test
    void aUnionIsRefusedByName() throws IOException {
        FieldVector either = DenseUnionVector.empty("either", memory);
        Fault fault =
                inferring().fault(Loader.file("a", write(List.of(either), 0, 0, false, CodecType.NO_COMPRESSION)));
        assertThat(fault.column()).isEqualTo("either");
        assertThat(fault.problem()).contains("union");
    }
}
