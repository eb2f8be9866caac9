package dev.inlet.decode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlet.fuzz.FuzzTarget;
import dev.inlet.rows.BadInput;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.paimon.types.RowType;

/** Spellings of one value in a column of each type. What the JDK reads too must have the same meaning. */
public final class ValuesFuzz implements FuzzTarget {
    private static final List<RowType> TABLES = Stream.of(
                    "BIGINT",
                    "DECIMAL(38, 9)",
                    "DOUBLE",
                    "FLOAT",
                    "DATE",
                    "TIMESTAMP(9)",
                    "TIMESTAMP_LTZ(6)",
                    "TIME(3)",
                    "BOOLEAN",
                    "BYTES",
                    "VARIANT",
                    "VARCHAR(3)")
            .map(type -> Loader.into("v " + type).target().columns())
            .toList();

    @Override
    public List<byte[]> seeds() {
        return FuzzTarget.texts(
                "-12.5",
                "1,234.5",
                "1.234,5",
                "(1 234)",
                "1,23,456",
                "1.5e-7",
                "9223372036854775807",
                "-inf",
                "yes",
                "\\x01ff",
                "2026-01-31",
                "2026-01-31T08:05:00.123456789",
                "2026-03-29 02:30:00+05:30",
                "Sat, 31 Jan 2026 8:05 pm GMT+1",
                "January 31st, 2026 at 08:05 [Europe/Berlin]",
                "31/01/2026",
                "20260131T080500Z",
                "1769846700123",
                "8:05:01.5 AM",
                "{\"a\":[1e400]}",
                "31-01-26 08h");
    }

    @Override
    public void take(byte[] input) {
        String text = new String(input, UTF_8);
        InputFile file = Loader.file("a.csv", "v\n\"" + text.replace("\"", "\"\"") + "\"\n");
        read(Loader.inferring(), file);
        read(
                Loader.into(TABLES.get(6))
                        .with("time-zone", "Europe/Berlin")
                        .with("timestamp-format", "dd-MM-yy HH'h'"),
                file);
        read(Loader.into(TABLES.get(1)).with("csv.decimal", ","), file);
        List<Optional<String>> read =
                TABLES.stream().map(table -> read(Loader.into(table), file)).toList();
        byJdk(() -> new BigDecimal(text)).ifPresent(number -> {
            read.get(0).ifPresent(value -> assertThat(new BigDecimal(value)).isEqualByComparingTo(number));
            read.get(1).ifPresent(value -> assertThat(new BigDecimal(value)).isEqualByComparingTo(number));
            read.get(2).ifPresent(value -> assertThat(Double.parseDouble(value)).isEqualTo(Double.parseDouble(text)));
            read.get(3).ifPresent(value -> assertThat(Float.parseFloat(value)).isEqualTo(Float.parseFloat(text)));
        });
        byJdk(() -> LocalDate.parse(text)).ifPresent(day -> same(read.get(4), day));
        byJdk(() -> LocalDateTime.parse(text)).ifPresent(time -> same(read.get(5), time));
        byJdk(() -> OffsetDateTime.parse(text).withOffsetSameInstant(ZoneOffset.UTC))
                .ifPresent(time -> same(read.get(6), time));
        byJdk(() -> LocalTime.parse(text)).ifPresent(time -> same(read.get(7), time));
    }

    private static void same(Optional<String> read, Object meant) {
        read.ifPresent(value -> assertThat(value).isEqualTo(meant.toString()));
    }

    private static Optional<String> read(Loader loader, InputFile file) {
        try {
            return loader.with("csv.header", "true").with("csv.delimiter", ",").load(file).stream()
                    .findFirst();
        } catch (BadInput refused) {
            return Optional.empty();
        }
    }

    private static <T> Optional<T> byJdk(Supplier<T> parser) {
        try {
            return Optional.of(parser.get());
        } catch (NumberFormatException | DateTimeException e) {
            return Optional.empty();
        }
    }
}
