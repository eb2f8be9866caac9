package dev.inlet.decode.json;

import static dev.inlet.decode.json.DebeziumType.AS_WRITTEN;
import static dev.inlet.decode.json.DebeziumType.MICROS;
import static dev.inlet.decode.json.DebeziumType.MILLIS;
import static dev.inlet.decode.json.DebeziumType.NANOS;
import static dev.inlet.decode.json.DebeziumType.counting;
import static dev.inlet.decode.json.DebeziumType.plain;

import dev.inlet.decode.value.Misfit;
import dev.inlet.decode.value.Names;
import dev.inlet.decode.value.Scalar;
import dev.inlet.decode.value.Scalar.Kind;
import dev.inlet.table.InletOption;
import dev.inlet.table.InletOptions;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.paimon.types.ArrayType;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeChecks;
import org.apache.paimon.types.DecimalType;
import org.apache.paimon.types.RowType;

/** Reads events that come without a schema, from the type of the column and Debezium's default encodings. */
final class DebeziumGuesses {
    private static final List<Long> UNITS = List.of(MILLIS, MICROS, NANOS);
    private static final Map<String, Long> DECLARED_UNITS =
            Map.of("epoch-seconds", 1L, "epoch-millis", MILLIS, "epoch-micros", MICROS, "epoch-nanos", NANOS);
    private static final Span RECENT = new Span("1990-01-01T00:00:00Z", "2100-01-01T00:00:00Z");
    private static final Span POSSIBLE = new Span("0001-01-01T00:00:00Z", "9999-12-31T23:59:59Z");
    private static final long DAY_MILLIS = 86_400_000;
    private static final Pattern BASE64 = Pattern.compile("[A-Za-z0-9+/]+={0,2}");
    private static final Pattern DIGITS = Pattern.compile("\\d+");
    private static final String SEND_SCHEMAS = "Set the converter's schemas.enable to true";

    private record Span(long firstSecond, long lastSecond) {
        Span(String first, String last) {
            this(Instant.parse(first).getEpochSecond(), Instant.parse(last).getEpochSecond());
        }

        List<Long> unitsThatHold(long ticks, List<Long> units) {
            return units.stream()
                    .filter(unit -> ticks / unit >= firstSecond && ticks / unit <= lastSecond)
                    .toList();
        }
    }

    private final long declaredUnit;

    DebeziumGuesses(InletOptions options) {
        declaredUnit = DECLARED_UNITS.getOrDefault(
                options.get(InletOption.TIMESTAMP_FORMAT).orElse(""), 0L);
    }

    DebeziumType forColumn(DataType type) {
        return switch (type.getTypeRoot()) {
            case DATE -> plain(null, DebeziumType.days());
            case TIME_WITHOUT_TIME_ZONE -> plain(null, counting(DebeziumGuesses::time));
            case TIMESTAMP_WITHOUT_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> {
                int precision = DataTypeChecks.getPrecision(type);
                yield plain(
                        null, counting(ticks -> new Scalar().setTicks(Kind.TIMESTAMP, ticks, unit(ticks, precision))));
            }
            case DECIMAL ->
                DebeziumType.scaledOr(plain(null, value -> decimal(value, ((DecimalType) type).getScale())));
            case ARRAY -> DebeziumType.list(forColumn(((ArrayType) type).getElementType()));
            case ROW -> {
                Map<String, DebeziumType> fields = new HashMap<>();
                ((RowType) type)
                        .getFields()
                        .forEach(field -> fields.put(Names.fold(field.name()), forColumn(field.type())));
                yield new DebeziumType.Struct(name -> fields.getOrDefault(Names.fold(name), AS_WRITTEN));
            }
            default -> AS_WRITTEN;
        };
    }

    /** The source's precision decides the unit, and the column's may be finer than that, but hardly coarser. */
    private long unit(long ticks, int precision) {
        if (declaredUnit != 0 || ticks == 0) {
            return Math.max(1, declaredUnit);
        }
        List<Long> units = RECENT.unitsThatHold(ticks, UNITS);
        if (units.isEmpty()) {
            units = POSSIBLE.unitsThatHold(ticks, UNITS.subList(0, Math.max(1, (precision + 2) / 3)));
        }
        if (units.size() != 1) {
            throw new Misfit(
                    "Nothing tells whether " + ticks + " counts milliseconds, microseconds or nanoseconds.",
                    SEND_SCHEMAS + ", or inlet.timestamp-format to epoch-millis, epoch-micros or epoch-nanos.");
        }
        return units.get(0);
    }

    /** A count of microseconds that a TIME can keep is a multiple of 1,000. */
    private static Scalar time(long ticks) {
        boolean mayBeMillis = ticks < DAY_MILLIS;
        if (ticks > 0 && mayBeMillis && ticks % MILLIS == 0) {
            throw new Misfit(
                    "Nothing tells whether " + ticks + " counts milliseconds or microseconds.", SEND_SCHEMAS + ".");
        }
        return new Scalar().setTicks(Kind.TIME, ticks, mayBeMillis ? MILLIS : MICROS);
    }

    /** In {@code decimal.handling.mode = string}, a decimal with a scale always has its point. */
    private static Scalar decimal(Scalar value, int scale) {
        String text = value.isText() ? value.text() : "";
        if (text.length() % 4 != 0 || !BASE64.matcher(text).matches()) {
            return value;
        }
        if (scale == 0 && DIGITS.matcher(text).matches()) {
            throw new Misfit("Nothing tells whether " + value.shown() + " is digits or base64.", SEND_SCHEMAS + ".");
        }
        return DebeziumType.decimal(text, scale);
    }
}
