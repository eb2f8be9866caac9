package dev.inlet.decode.json;

import static dev.inlet.decode.json.JsonTape.ABSENT;

import dev.inlet.decode.source.Destination;
import dev.inlet.decode.source.RecordSink;
import dev.inlet.decode.value.JsonWriter;
import dev.inlet.decode.value.Limits;
import dev.inlet.decode.value.Misfit;
import dev.inlet.decode.value.Scalar;
import dev.inlet.decode.value.Sink;
import dev.inlet.table.InletOptions;
import dev.inlet.table.MergeRules;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.RowKind;
import org.jspecify.annotations.Nullable;

/** Turns each of Debezium's change events into a row, or into an update's old row and its new one. */
final class DebeziumEvents {
    /** Stands for a large value that an update left alone, as text and as bytes. */
    private static final Set<String> UNAVAILABLE =
            Set.of("__debezium_unavailable_value", "X19kZWJleml1bV91bmF2YWlsYWJsZV92YWx1ZQ==");

    private static final int LONGEST_UNAVAILABLE = 40;

    /** What is known of a field from the table alone. */
    private record Field(DebeziumType type, boolean feedsKey, boolean keptByNull) {}

    private final RecordSink sink;
    private final Destination table;
    private final DebeziumGuesses guesses;
    private final boolean needsOldRows;
    private final boolean wantsOldRows;
    private final Map<String, Field> fields = new HashMap<>();
    private ByteBuffer lastSchemaText = ByteBuffer.allocate(0);
    private DebeziumType lastSchema = DebeziumType.AS_WRITTEN;

    DebeziumEvents(RecordSink sink, InletOptions options) {
        this.sink = sink;
        table = sink.destination();
        guesses = new DebeziumGuesses(options);
        MergeRules rules = table.rules();
        needsOldRows = rules.countsRepeats() && !rules.ignores(RowKind.UPDATE_BEFORE);
        wantsOldRows = needsOldRows || (rules.logsInput() && rules.removesRow(RowKind.UPDATE_BEFORE));
    }

    /** Whether the value is a tombstone, which follows a delete for Kafka's sake, or a logical decoding message. */
    static boolean changesNothing(JsonTape tape) {
        try {
            int event = eventIn(tape);
            return tape.token(event) == JsonTape.NULL || tape.text(event, "op").equals("m");
        } catch (Misfit thrownAgainByEmit) {
            return false;
        }
    }

    private static int eventIn(JsonTape tape) {
        int payload = tape.find(0, "payload");
        return payload == ABSENT || tape.find(0, "op") != ABSENT ? 0 : payload;
    }

    void emit(JsonTape tape) {
        int event = eventIn(tape);
        Event change = new Event(tape, event, event == 0 ? null : schema(tape));
        String op = tape.text(event, "op");
        switch (op) {
            case "c", "r" -> change.send("after", RowKind.INSERT, false);
            case "u" -> update(change);
            case "d" -> change.send("before", RowKind.DELETE, false);
            case "t" ->
                throw new Misfit(
                                "The event says that the source table was truncated.",
                                "Empty the table by an overwrite, then load the events that follow this one.")
                        .ofWholeFile();
            default ->
                throw new Misfit(
                        op.isEmpty()
                                ? "The record has no op, so it is not one of Debezium's change events."
                                : "The op " + Scalar.shown(op) + " is none of c, r, u and d.",
                        "Load events with op, before and after. For flattened events, use inlet.op-column.");
        }
    }

    private void update(Event change) {
        if (change.movesKey()) {
            change.send("before", RowKind.DELETE, false);
            change.send("after", RowKind.INSERT, true);
            return;
        }
        boolean withOldRow = needsOldRows || (wantsOldRows && change.has("before"));
        if (withOldRow) {
            change.send("before", RowKind.UPDATE_BEFORE, false);
        }
        change.send("after", RowKind.UPDATE_AFTER, withOldRow);
    }

    /** Every event repeats its schema, which is read again only when it differs. */
    private @Nullable DebeziumType schema(JsonTape tape) {
        int schema = tape.find(0, "schema");
        if (schema == ABSENT || tape.token(schema) != JsonTape.OBJECT) {
            return null;
        }
        ByteBuffer text = tape.strings(schema);
        if (!text.equals(lastSchemaText)) {
            lastSchema = DebeziumSchemas.read(tape, schema);
            lastSchemaText = text;
        }
        return lastSchema;
    }

    private Field field(String name) {
        if (fields.size() > 2 * Limits.COLUMNS) {
            fields.clear();
        }
        return fields.computeIfAbsent(name, key -> {
            DataField column = table.columnOf().apply(name).orElse(null);
            return new Field(
                    column == null ? DebeziumType.AS_WRITTEN : guesses.forColumn(column.type()),
                    table.feedsKey().test(name),
                    column == null || table.rules().keepsOnNull(column.name()));
        });
    }

    private final class Event {
        private final JsonTape tape;
        private final int at;
        private final @Nullable DebeziumType schema;

        Event(JsonTape tape, int at, @Nullable DebeziumType schema) {
            this.tape = tape;
            this.at = at;
            this.schema = schema;
        }

        boolean has(String image) {
            int row = tape.find(at, image);
            return row != ABSENT && tape.token(row) == JsonTape.OBJECT;
        }

        /** A field of the key that the old row lacks, or holds no value in, tells nothing. */
        boolean movesKey() {
            if (!has("before") || !has("after")) {
                return false;
            }
            int after = tape.find(at, "after");
            for (int key = JsonTape.inside(tape.find(at, "before"));
                    tape.token(key) != JsonTape.END;
                    key = tape.after(tape.after(key))) {
                String name = tape.scalar(key).text();
                int now = field(name).feedsKey() ? tape.find(after, name) : ABSENT;
                int then = tape.after(key);
                if (now != ABSENT
                        && tape.token(then) != JsonTape.NULL
                        && !json(now).equals(json(then))) {
                    return true;
                }
            }
            return false;
        }

        private String json(int value) {
            StringBuilder text = new StringBuilder();
            tape.play(value, new JsonWriter(text::append));
            return text.toString();
        }

        void send(String image, RowKind kind, boolean continuesRecord) {
            if (!has(image)) {
                throw new Misfit(
                        "The event has no object in " + image + ", which this change needs.",
                        image.equals("before")
                                ? "Have the source log old rows; in PostgreSQL, set the table's REPLICA IDENTITY to FULL."
                                : "Load events that hold each row as a JSON object.");
            }
            Sink.Fields row = sink.change(kind, continuesRecord);
            for (int key = JsonTape.inside(tape.find(at, image));
                    tape.token(key) != JsonTape.END;
                    key = tape.after(tape.after(key))) {
                String name = tape.scalar(key).text();
                try {
                    sendValue(image, name, tape.after(key), kind, row.field(tape.scalar(key)));
                } catch (Misfit e) {
                    throw e.in(name);
                }
            }
            row.endObject();
        }

        private void sendValue(String image, String name, int value, RowKind kind, Sink column) {
            if (!isUnavailable(value)) {
                (schema == null ? field(name).type() : schema.field(image).field(name)).play(tape, value, column);
            } else if (kind.isRetract()
                    || (kind == RowKind.UPDATE_AFTER && field(name).keptByNull())) {
                column.scalar(new Scalar());
            } else {
                throw new Misfit(
                        "The event does not hold the value, only Debezium's mark for one that has not changed.",
                        "Set the source table's REPLICA IDENTITY to FULL, or use merge-engine: partial-update.");
            }
        }

        private boolean isUnavailable(int value) {
            if (tape.token(value) != JsonTape.STRING) {
                return false;
            }
            Scalar text = tape.scalar(value);
            return text.to - text.from <= LONGEST_UNAVAILABLE && UNAVAILABLE.contains(text.text());
        }
    }
}
