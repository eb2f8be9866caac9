package dev.inlet.decode.json;

import static dev.inlet.decode.json.DebeziumType.AS_WRITTEN;
import static dev.inlet.decode.json.DebeziumType.MICROS;
import static dev.inlet.decode.json.DebeziumType.MILLIS;
import static dev.inlet.decode.json.DebeziumType.NANOS;
import static dev.inlet.decode.json.DebeziumType.plain;

import dev.inlet.decode.value.Scalar;
import dev.inlet.decode.value.Scalar.Kind;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.DecimalType;

/** Reads the Kafka Connect schema that comes with an event. */
final class DebeziumSchemas {
    private DebeziumSchemas() {}

    static DebeziumType read(JsonTape tape, int schema) {
        return switch (tape.text(schema, "name")) {
            case "io.debezium.time.Date", "org.apache.kafka.connect.data.Date" ->
                plain(DataTypes.DATE(), DebeziumType.days());
            case "io.debezium.time.Time", "org.apache.kafka.connect.data.Time" ->
                ticks(DataTypes.TIME(3), Kind.TIME, MILLIS);
            case "io.debezium.time.MicroTime" -> ticks(DataTypes.TIME(3), Kind.TIME, MICROS);
            case "io.debezium.time.NanoTime" -> ticks(DataTypes.TIME(3), Kind.TIME, NANOS);
            case "io.debezium.time.Timestamp", "org.apache.kafka.connect.data.Timestamp" ->
                ticks(DataTypes.TIMESTAMP(6), Kind.TIMESTAMP, MILLIS);
            case "io.debezium.time.MicroTimestamp" -> ticks(DataTypes.TIMESTAMP(6), Kind.TIMESTAMP, MICROS);
            case "io.debezium.time.NanoTimestamp" -> ticks(DataTypes.TIMESTAMP(9), Kind.TIMESTAMP, NANOS);
            case "org.apache.kafka.connect.data.Decimal" -> decimal(tape, tape.find(schema, "parameters"));
            case "io.debezium.data.VariableScaleDecimal" -> DebeziumType.scaledOr(AS_WRITTEN);
            case "io.debezium.time.ZonedTimestamp" -> as(DataTypes.TIMESTAMP_WITH_LOCAL_TIME_ZONE(6));
            case "io.debezium.data.Json" -> plain(DataTypes.STRING(), DebeziumSchemas::json);
            default -> physical(tape, schema);
        };
    }

    private static DebeziumType physical(JsonTape tape, int schema) {
        return switch (tape.text(schema, "type")) {
            case "struct" -> struct(tape, tape.find(schema, "fields"));
            case "array" -> DebeziumType.list(read(tape, tape.find(schema, "items")));
            case "map" -> {
                DebeziumType values = read(tape, tape.find(schema, "values"));
                yield new DebeziumType.Struct(key -> values);
            }
            case "bytes" -> plain(DataTypes.BYTES(), DebeziumSchemas::bytes);
            case "string" -> as(DataTypes.STRING());
            case "boolean" -> as(DataTypes.BOOLEAN());
            case "int8", "int16", "int32", "int64" -> as(DataTypes.BIGINT());
            case "float", "double", "float32", "float64" -> as(DataTypes.DOUBLE());
            default -> AS_WRITTEN;
        };
    }

    private static DebeziumType struct(JsonTape tape, int list) {
        Map<String, DebeziumType> fields = new HashMap<>();
        if (list != JsonTape.ABSENT && tape.token(list) == JsonTape.LIST) {
            for (int field = JsonTape.inside(list); tape.token(field) != JsonTape.END; field = tape.after(field)) {
                fields.put(tape.text(field, "field"), read(tape, field));
            }
        }
        return new DebeziumType.Struct(name -> fields.getOrDefault(name, AS_WRITTEN));
    }

    private static DebeziumType as(DataType declared) {
        return plain(declared, UnaryOperator.identity());
    }

    private static DebeziumType ticks(DataType declared, Kind kind, long perSecond) {
        return plain(declared, DebeziumType.counting(ticks -> new Scalar().setTicks(kind, ticks, perSecond)));
    }

    /** With {@code decimal.format = numeric}, the value is a plain number. */
    private static DebeziumType decimal(JsonTape tape, int parameters) {
        int scale = DebeziumType.scale(tape.text(parameters, "scale"));
        return plain(
                scale > DecimalType.MAX_PRECISION
                        ? DataTypes.STRING()
                        : DataTypes.DECIMAL(DecimalType.MAX_PRECISION, Math.max(0, scale)),
                value -> value.isText() ? DebeziumType.decimal(value.text(), scale) : value);
    }

    private static Scalar bytes(Scalar value) {
        if (!value.isText()) {
            return value;
        }
        byte[] bytes = DebeziumType.bytes(value.text());
        return new Scalar().set(Kind.BYTES, bytes, 0, bytes.length);
    }

    /** As a cell, a document stands for its value in a VARIANT, and not for a string. */
    private static Scalar json(Scalar value) {
        return value.isText() && JsonText.isNested(value) ? Scalar.of(Kind.CELL, value.text()) : value;
    }
}
