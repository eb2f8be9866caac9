package dev.inlet.decode.json;

import dev.inlet.decode.value.Misfit;
import dev.inlet.decode.value.Scalar;
import dev.inlet.decode.value.Scalar.Kind;
import dev.inlet.decode.value.Sink;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Base64;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.paimon.types.DataType;
import org.jspecify.annotations.Nullable;

/** How Debezium has written the values of a field, and so how they are read back. */
interface DebeziumType {
    DebeziumType AS_WRITTEN = JsonTape::play;

    long MILLIS = 1_000;
    long MICROS = 1_000_000;
    long NANOS = 1_000_000_000;

    /** Far more than a DECIMAL holds, and few enough to spell out. */
    int MOST_DECIMAL_DIGITS = 1_000;

    void play(JsonTape tape, int at, Sink sink);

    /** The type of a field inside this one. */
    default DebeziumType field(String name) {
        return AS_WRITTEN;
    }

    /**
     * A type of plain values.
     *
     * @param declared what a new column for it should be
     * @param reading gets every value but null, lists and objects
     */
    static DebeziumType plain(@Nullable DataType declared, UnaryOperator<Scalar> reading) {
        return (tape, at, sink) -> {
            if (declared != null) {
                sink.declare(declared);
            }
            if (tape.token(at) <= JsonTape.LIST || tape.token(at) == JsonTape.NULL) {
                tape.play(at, sink);
            } else {
                sink.scalar(reading.apply(tape.scalar(at)));
            }
        };
    }

    static DebeziumType list(DebeziumType element) {
        return (tape, at, sink) -> {
            if (tape.token(at) != JsonTape.LIST) {
                tape.play(at, sink);
                return;
            }
            Sink.Elements elements = sink.list();
            for (int next = JsonTape.inside(at); tape.token(next) != JsonTape.END; next = tape.after(next)) {
                element.play(tape, next, elements.element());
            }
            elements.endList();
        };
    }

    /** A struct or a map. */
    record Struct(Function<String, DebeziumType> fields) implements DebeziumType {
        @Override
        public DebeziumType field(String name) {
            return fields.apply(name);
        }

        @Override
        public void play(JsonTape tape, int at, Sink sink) {
            if (tape.token(at) != JsonTape.OBJECT) {
                tape.play(at, sink);
                return;
            }
            Sink.Fields object = sink.object();
            for (int key = JsonTape.inside(at); tape.token(key) != JsonTape.END; key = tape.after(tape.after(key))) {
                field(tape.scalar(key).text()).play(tape, tape.after(key), object.field(tape.scalar(key)));
            }
            object.endObject();
        }
    }

    /** A decimal that brings its own scale, as {@code {"scale": 2, "value": "BOI="}}; any other value is of the other type. */
    static DebeziumType scaledOr(DebeziumType other) {
        return (tape, at, sink) -> {
            String unscaled = tape.text(at, "value");
            if (unscaled.isEmpty()) {
                other.play(tape, at, sink);
            } else {
                sink.scalar(decimal(unscaled, scale(tape.text(at, "scale"))));
            }
        };
    }

    /** Reads whole numbers, and leaves anything else, such as ISO text, to the column. */
    static UnaryOperator<Scalar> counting(Function<Long, Scalar> reading) {
        return value -> {
            if (value.kind != Kind.NUMBER) {
                return value;
            }
            try {
                return reading.apply(Long.valueOf(value.text()));
            } catch (NumberFormatException e) {
                throw new Misfit(value.shown() + " is not a count of days or of parts of a second.", Misfit.CORRECT_IT);
            }
        };
    }

    static UnaryOperator<Scalar> days() {
        return counting(days -> {
            if (days != days.intValue()) {
                throw new Misfit(days + " is out of range for a count of days.", Misfit.CORRECT_IT);
            }
            return new Scalar().set(Kind.DATE, days, 0);
        });
    }

    static int scale(String text) {
        if (!text.matches("-?\\d{1,3}")) {
            throw new Misfit(Scalar.shown(text) + " is not the scale of a decimal.", "Correct the event.");
        }
        return Integer.parseInt(text);
    }

    /** A decimal from its unscaled value, as big-endian bytes in base64. */
    static Scalar decimal(String base64, int scale) {
        byte[] unscaled = bytes(base64);
        if (unscaled.length == 0 || unscaled.length > MOST_DECIMAL_DIGITS / 3) {
            throw new Misfit(Scalar.shown(base64) + " is not a decimal in base64.", Misfit.CORRECT_IT);
        }
        return Scalar.of(Kind.NUMBER, new BigDecimal(new BigInteger(unscaled), scale).toPlainString());
    }

    static byte[] bytes(String base64) {
        try {
            return Base64.getDecoder().decode(base64);
        } catch (IllegalArgumentException e) {
            throw new Misfit(Scalar.shown(base64) + " is not base64.", Misfit.CORRECT_IT);
        }
    }
}
