package dev.inlet.decode;

import static dev.inlet.decode.Loader.file;
import static dev.inlet.decode.Loader.inferring;
import static dev.inlet.decode.Loader.into;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import dev.inlet.decode.value.Limits;
import dev.inlet.rows.RowBatch;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.junit.jupiter.api.Test;

class LimitsTest {
    @Test
    void aRecordLoadsUpToItsLimitAndNotPastIt() {
        String most = "x".repeat(Limits.RECORD_BYTES - 16);
        assertThat(into("a STRING").csv("a\n" + most + "\ny").get(0)).hasSameSizeAs(most);
        assertThat(into("a STRING").json("{'a':'" + most + "'}").get(0)).hasSameSizeAs(most);
        String over = most + "x".repeat(32);
        assertThat(into("a STRING").csvFault("a\n" + over).problem()).contains("limit of 16 MB");
        assertThat(into("a STRING").jsonFault("{'a':'" + over + "'}").problem()).contains("limit of 16 MB");
    }

    @Test
    void nestingValuesAndColumnsHaveLimits() {
        assertThat(inferring().json("{'a':" + "[".repeat(63) + "]".repeat(63) + "}"))
                .hasSize(1);
        assertThat(inferring().jsonFault("{'a':" + "[".repeat(100_000)).problem())
                .contains("limit of 64 levels");
        assertThat(inferring()
                        .jsonFault("{'a':[" + "1,".repeat(Limits.RECORD_VALUES) + "1]}")
                        .problem())
                .contains("limit of 2,000,000 values");
        assertThat(inferring().csv(names(Limits.COLUMNS, "c%d", ",") + "\n" + "1,".repeat(Limits.COLUMNS)))
                .hasSize(1);
        assertThat(inferring().csvFault(names(Limits.COLUMNS + 1, "c%d", ",")).problem())
                .contains("10,000 columns");
        assertThat(inferring()
                        .jsonFault(names(Limits.COLUMNS + 1, "{'c%d':1}", "\n"))
                        .problem())
                .contains("10,000 columns");
    }

    @Test
    void anObjectWhoseKeysAreDataIsKeptAsText() {
        Loader loader = inferring();
        assertThat(loader.json(names(2_000, "{'m':{'k%d':1}}", "\n"))).startsWith("{\"k0\":1}");
        assertThat(loader.schema()).isEqualTo("m STRING");
    }

    @Test
    void aFileThatExpandsWithoutEndIsRefused() {
        ByteArrayOutputStream bomb = new ByteArrayOutputStream();
        byte[] member = Zstd.compress(("{\"a\":\"" + "x".repeat(Limits.MB) + "\"}\n").getBytes(UTF_8));
        IntStream.range(0, 1_000).forEach(i -> bomb.writeBytes(member));
        assertThat(inferring().fault(file("a.zst", bomb.toByteArray())).problem())
                .contains("1000 times");
    }

    @Test
    void batchesAreBoundedInBytes() {
        InputFile wide = file("a.csv", "a\n" + ("x".repeat(100_000) + "\n").repeat(200));
        int rows = 0;
        try (BufferAllocator memory = new RootAllocator(9L * Limits.MB);
                RowReader reader = Loader.DECODERS.open(
                        wide, "", Slice.WHOLE, into("a STRING").target(), reject -> {}, memory)) {
            for (RowBatch batch = reader.next(); batch != null; batch = reader.next()) {
                rows += batch.size();
                batch.close();
            }
        }
        assertThat(rows).isEqualTo(200);
    }

    private static String names(int count, String format, String between) {
        return IntStream.range(0, count)
                .mapToObj(i -> format.replace("%d", "" + i))
                .collect(Collectors.joining(between));
    }

    @Test
    void aLongRunOfRejectsIsReadInSteps() {
        List<Reject> rejects = new ArrayList<>();
        InputFile file = file("a.csv", "a\n" + "x\n".repeat(20_000) + "1\n");
        Loader loader = into("a INT").skippingRows();
        try (BufferAllocator memory = new RootAllocator();
                RowReader reader = Loader.DECODERS.open(file, "", Slice.WHOLE, loader.target(), rejects::add, memory);
                RowBatch first = reader.next()) {
            assertThat(first.size()).isZero();
            assertThat(rejects).hasSizeLessThan(10_000);
        }
        assertThat(loader.loadCut(file, 1)).containsExactly("1");
        assertThat(loader.rejects).hasSize(20_000);
    }

    @Test
    void aCompressedFileThatNoInvocationCouldFinishIsRefusedAtItsStart() {
        byte[] member = Zstd.compress(
                names(50, "{\"a\":\"%d" + "x".repeat(2_000) + "\"}\n", "").getBytes(UTF_8));
        assertThat(inferring().fault(endless(member, 33L << 30)).problem()).contains("limit of 32 GB");
        assertThat(inferring().fault(endless(member, 1L << 30)).problem()).contains("limit of 128 GB");
    }

    /** A file on a stack, which repeats these bytes. */
    private static InputFile endless(byte[] member, long size) {
        return new InputFile() {
            @Override
            public String key() {
                return "a.zst";
            }

            @Override
            public long size() {
                return size;
            }

            @Override
            public boolean hasDeadline() {
                return true;
            }

            @Override
            public InputStream open(long offset, long length) {
                return new SequenceInputStream(
                        Collections.enumeration(Stream.generate(() -> new ByteArrayInputStream(member))
                                .limit(50_000)
                                .toList()));
            }
        };
    }
}
