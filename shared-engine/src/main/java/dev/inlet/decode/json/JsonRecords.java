package dev.inlet.decode.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlet.decode.Miscut;
import dev.inlet.decode.Slice;
import dev.inlet.decode.source.BadFiles;
import dev.inlet.decode.source.RecordSink;
import dev.inlet.decode.source.Records;
import dev.inlet.decode.source.TextWindow;
import dev.inlet.decode.value.Misfit;
import dev.inlet.decode.value.Scalar;
import dev.inlet.rows.BadInput;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The objects of a JSON file: one after the other, or in arrays, which may lie in a field of an outer object. */
final class JsonRecords implements Records {
    /** How a file holds its records. */
    enum Layout {
        /** One on each line, so that reading can go on after a broken one. */
        LINES,
        SEQUENCE,
        ARRAYS
    }

    private final JsonScanner scanner;
    private final TextWindow window;
    private final Layout layout;
    private final List<String> root;
    private final RecordSink sink;
    private final @Nullable DebeziumEvents events;
    private final Slice slice;
    private boolean inArray;
    private boolean started;
    private boolean finished;
    private long line;
    private @Nullable Misfit broken;

    /** A slice that does not start the file starts right after a record, or at the file's end. */
    JsonRecords(
            TextWindow window,
            Slice slice,
            Layout layout,
            List<String> root,
            RecordSink sink,
            @Nullable DebeziumEvents events) {
        this.window = window;
        this.scanner = new JsonScanner(window, slice.lines());
        this.slice = slice;
        this.layout = layout;
        this.root = root;
        this.sink = sink;
        this.events = events;
        this.inArray = layout == Layout.ARRAYS && slice.start() > 0;
        this.finished = slice.start() >= slice.end();
    }

    @Override
    public boolean advance() {
        boolean found;
        do {
            found = advanceToValue();
        } while (found && events != null && broken == null && DebeziumEvents.changesNothing(scanner.parser.tape));
        return found;
    }

    private boolean advanceToValue() {
        started = true;
        broken = null;
        try {
            finished = finished || !(layout == Layout.ARRAYS ? findElement() : scanner.peek() != JsonScanner.END);
            if (!finished) {
                scanner.peek();
                line = scanner.lines + 1;
                readRecord();
            }
            return !finished;
        } catch (Misfit e) {
            throw new BadInput(e.at(scanner.lines + 1));
        }
    }

    private void readRecord() {
        try {
            scanner.value();
        } catch (Misfit e) {
            if (scanner.parser.ranOut && window.endsBeforeFile() && !endsLikeALine()) {
                throw new Miscut();
            }
            if (layout != Layout.LINES) {
                throw e;
            }
            broken = e;
            scanner.restOfLine();
        }
    }

    /** Cuts lie where a line that ends an object meets one that starts another, which is inside no valid value. */
    private boolean endsLikeALine() {
        int at = window.limit - 1;
        while (at > window.position && JsonParser.isSpace(window.bytes[at])) {
            at--;
        }
        return window.bytes[at] == '}' && window.bytes[window.limit - 1] == '\n';
    }

    private boolean findElement() {
        if (inArray) {
            if (scanner.take(',')) {
                return true;
            }
            scanner.expect(']', "a comma or ]");
            leaveEnvelope();
        }
        while (scanner.peek() != JsonScanner.END) {
            root.forEach(this::enterField);
            scanner.expect('[', "an array of records");
            inArray = !scanner.take(']');
            if (inArray) {
                return true;
            }
            leaveEnvelope();
        }
        return false;
    }

    private void enterField(String name) {
        scanner.expect('{', "an object with the field " + Scalar.shown(name) + " of inlet.json.root");
        if (scanner.peek() != '}') {
            do {
                if (fieldName().equals(name)) {
                    return;
                }
                scanner.value();
            } while (scanner.take(','));
        }
        throw BadFiles.at(
                scanner.lines + 1,
                "The object has no field " + Scalar.shown(name) + ".",
                "Set inlet.json.root to the field whose array holds the rows.");
    }

    private void leaveEnvelope() {
        for (int level = root.size() - 1; level >= 0; level--) {
            while (scanner.take(',')) {
                if (fieldName().equals(root.get(level))) {
                    throw new Misfit("The field of inlet.json.root occurs twice in one object.", "Join the two.");
                }
                scanner.value();
            }
            scanner.expect('}', "a comma or }");
        }
    }

    private String fieldName() {
        if (scanner.peek() != '"') {
            scanner.expect('"', "a name in double quotes");
        }
        scanner.value();
        String name = scanner.parser.tape.string();
        scanner.expect(':', "a colon");
        return name;
    }

    @Override
    public void emit() {
        if (broken != null) {
            throw broken;
        }
        if (!scanner.parser.tape.isObject()) {
            throw new Misfit(
                    "The record " + Scalar.shown(text()) + " is not a JSON object.",
                    "Write each row as an object with a field for each column.");
        }
        if (events == null) {
            scanner.parser.tape.playFields(sink.record());
        } else {
            events.emit(scanner.parser.tape);
        }
    }

    @Override
    public long line() {
        return line;
    }

    @Override
    public String text() {
        return new String(window.bytes, scanner.valueStart, window.position - scanner.valueStart, UTF_8);
    }

    @Override
    public Slice rest() {
        return !started ? slice : new Slice(window.offset(), finished ? window.offset() : slice.end(), scanner.lines);
    }

    @Override
    public void close() {
        window.close();
    }
}
