package dev.inlet.decode.json;

import dev.inlet.decode.value.Limits;
import dev.inlet.decode.value.Misfit;
import dev.inlet.decode.value.Scalar;
import dev.inlet.decode.value.Scalar.Kind;
import dev.inlet.decode.value.Sink;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Locale;

/** The tokens of one JSON value that has been checked, as ranges of its bytes. It plays them to a sink. */
final class JsonTape {
    static final int OBJECT = 0;
    static final int LIST = 1;
    static final int END = 2;
    static final int STRING = 3;
    static final int ESCAPED_STRING = 4;
    static final int NUMBER = 5;
    static final int TRUE = 6;
    static final int FALSE = 7;
    static final int NULL = 8;
    static final int NON_FINITE = 9;

    /** The position of a value that is not there. */
    static final int ABSENT = -1;

    private static final int STRIDE = 3;

    private final Scalar scalar = new Scalar();
    private final JsonEscapes escapes = new JsonEscapes();
    private int[] tokens = new int[32 * STRIDE];
    private int size;
    private byte[] bytes = {};
    private int cursor;

    void start(byte[] input) {
        bytes = input;
        size = 0;
    }

    void add(int token, int from, int to) {
        if (size == tokens.length) {
            if (size >= Limits.RECORD_VALUES * STRIDE) {
                throw new Misfit(
                        String.format(Locale.ROOT, "The record is over the limit of %,d values.", Limits.RECORD_VALUES),
                        "Split it. If one JSON object holds all the rows, set inlet.json.root.");
            }
            tokens = Arrays.copyOf(tokens, Math.min(size * 2, Limits.RECORD_VALUES * STRIDE));
        }
        tokens[size] = token;
        tokens[size + 1] = from;
        tokens[size + 2] = to;
        size += STRIDE;
    }

    boolean isObject() {
        return tokens[0] == OBJECT;
    }

    void play(Sink sink) {
        cursor = 0;
        value(sink);
    }

    /** Plays an object. */
    void playFields(Sink.Fields fields) {
        cursor = STRIDE;
        fields(fields);
    }

    /** The value, if it is a string. */
    String string() {
        cursor = 0;
        return next().text();
    }

    /** The token at a position. The whole value stands at 0. */
    int token(int at) {
        return tokens[at];
    }

    /** The position of the first name of an object, or of the first element of a list. */
    static int inside(int at) {
        return at + STRIDE;
    }

    /** The position that follows a name or a whole value. */
    int after(int at) {
        int next = at;
        int depth = 0;
        do {
            depth += tokens[next] <= LIST ? 1 : tokens[next] == END ? -1 : 0;
            next += STRIDE;
        } while (depth > 0);
        return next;
    }

    /** The position of a field's value, or {@link #ABSENT} if there is no such object or no such field. */
    int find(int object, String name) {
        if (object != ABSENT && tokens[object] == OBJECT) {
            for (int key = inside(object); tokens[key] != END; key = after(after(key))) {
                if (scalar(key).text().equals(name)) {
                    return after(key);
                }
            }
        }
        return ABSENT;
    }

    /** The name or the plain value at a position, good until the next call. */
    Scalar scalar(int at) {
        cursor = at;
        return next();
    }

    /** The value of a field as text; empty unless it is a string or a number. */
    String text(int object, String name) {
        int at = find(object, name);
        return at == ABSENT || tokens[at] < STRING || tokens[at] > NUMBER
                ? ""
                : scalar(at).text();
    }

    void play(int at, Sink sink) {
        cursor = at;
        value(sink);
    }

    /** The bytes of a value from its first string to its last. */
    ByteBuffer strings(int at) {
        int from = -1;
        int to = 0;
        for (int next = at, end = after(at); next < end; next += STRIDE) {
            if (tokens[next] == STRING || tokens[next] == ESCAPED_STRING) {
                from = from < 0 ? tokens[next + 1] : from;
                to = tokens[next + 2];
            }
        }
        return ByteBuffer.wrap(Arrays.copyOfRange(bytes, Math.max(0, from), to));
    }

    private void value(Sink sink) {
        int token = tokens[cursor];
        if (token > LIST) {
            sink.scalar(next());
            return;
        }
        cursor += STRIDE;
        if (token == OBJECT) {
            fields(sink.object());
            return;
        }
        Sink.Elements elements = sink.list();
        while (tokens[cursor] != END) {
            value(elements.element());
        }
        cursor += STRIDE;
        elements.endList();
    }

    private void fields(Sink.Fields fields) {
        while (tokens[cursor] != END) {
            Sink sink = fields.field(next());
            if (tokens[cursor] > LIST) {
                sink.scalar(next());
            } else {
                value(sink);
            }
        }
        cursor += STRIDE;
        fields.endObject();
    }

    private Scalar next() {
        int token = tokens[cursor];
        int from = tokens[cursor + 1];
        int to = tokens[cursor + 2];
        cursor += STRIDE;
        return switch (token) {
            case STRING -> scalar.set(Kind.STRING, bytes, from, to);
            case NUMBER -> scalar.set(Kind.NUMBER, bytes, from, to);
            case ESCAPED_STRING -> escapes.resolve(bytes, from, to, scalar);
            case TRUE, FALSE -> scalar.set(Kind.BOOLEAN, token == TRUE ? 1 : 0, 0);
            case NON_FINITE -> {
                double value = Double.parseDouble(
                        scalar.set(Kind.NUMBER, bytes, from, to).text());
                yield scalar.set(Kind.DOUBLE, Double.doubleToRawLongBits(value), 0);
            }
            default -> scalar.setNull();
        };
    }
}
