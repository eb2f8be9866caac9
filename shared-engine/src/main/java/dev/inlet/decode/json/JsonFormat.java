package dev.inlet.decode.json;

import dev.inlet.decode.Slice;
import dev.inlet.decode.json.JsonRecords.Layout;
import dev.inlet.decode.source.Content;
import dev.inlet.decode.source.Encodings;
import dev.inlet.decode.source.Format;
import dev.inlet.decode.source.RecordSink;
import dev.inlet.decode.source.Records;
import dev.inlet.decode.source.Slices;
import dev.inlet.decode.source.TextWindow;
import dev.inlet.decode.value.Limits;
import dev.inlet.table.InletOption;
import dev.inlet.table.InletOptions;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A file of JSON objects. */
public final class JsonFormat implements Format {
    private final Content content;
    private final List<String> root;
    private final Layout layout;
    private final InletOptions options;

    public JsonFormat(Content content, InletOptions options) {
        this.content = content;
        this.options = options;
        this.root = options.get(InletOption.JSON_ROOT)
                .filter(path -> !path.isEmpty())
                .map(path -> List.of(path.split("\\.", -1)))
                .orElse(List.of());
        this.layout = root.isEmpty() ? layoutOf(content) : Layout.ARRAYS;
    }

    /** Whether the text starts like an object, or an array of objects. */
    public static boolean recognises(Content text) {
        byte[] head = text.head();
        int first = skipSpace(head, Encodings.textStart(text));
        int second = skipSpace(head, first + 1);
        return second < head.length
                && ((head[first] == '{' && (head[second] == '"' || head[second] == '}'))
                        || (head[first] == '[' && (head[second] == '{' || head[second] == ']')));
    }

    private static Layout layoutOf(Content content) {
        byte[] head = content.head();
        int first = skipSpace(head, Encodings.textStart(content));
        if (first < head.length && head[first] == '[') {
            return Layout.ARRAYS;
        }
        int end = first;
        while (end < head.length && head[end] != '\n' && head[end] != '\r') {
            end++;
        }
        int second = skipSpace(head, end);
        return second < head.length && head[second] == '{' ? Layout.LINES : firstLineHasOneValue(head, first, end);
    }

    /** A first line that is longer than the head, or is followed by a broken one, still shows the layout. */
    private static Layout firstLineHasOneValue(byte[] head, int from, int to) {
        for (int at = from; at + 1 < to; at++) {
            if (head[at] == '}' && skipSpace(head, at + 1) < to && head[skipSpace(head, at + 1)] == '{') {
                return Layout.SEQUENCE;
            }
        }
        int last = to - 1;
        while (last > from && JsonParser.isSpace(head[last])) {
            last--;
        }
        return to >= head.length || head[last] == '}' ? Layout.LINES : Layout.SEQUENCE;
    }

    private static int skipSpace(byte[] head, int from) {
        int at = from;
        while (at < head.length && JsonParser.isSpace(head[at])) {
            at++;
        }
        return at;
    }

    @Override
    public Records open(Slice slice, RecordSink sink) {
        long start = slice.start() == 0 ? Encodings.textStart(content) : slice.start();
        DebeziumEvents events =
                options.is(InletOption.FORMAT, "debezium-json") ? new DebeziumEvents(sink, options) : null;
        return new JsonRecords(new TextWindow(content, start, slice.end()), slice, layout, root, sink, events);
    }

    /** Nearby bytes always suffice: no string holds a line break, and only between records does { follow }. */
    @Override
    public List<Slice> cut(int slices, boolean exactly) {
        if (!content.isPlain() || layout == Layout.ARRAYS) {
            return List.of(Slice.WHOLE);
        }
        long reach = Math.min(Limits.RECORD_BYTES, Math.max(content.size() / slices, 4096));
        return Slices.ofText(0, content.size(), slices, near -> boundary(near, near + reach));
    }

    private long boundary(long from, long to) {
        try (TextWindow window = new TextWindow(content, from, to)) {
            int last = 0;
            long lineStart = -1;
            while (!window.ended) {
                window.refill();
                for (; window.position < window.limit; window.position++) {
                    byte b = window.bytes[window.position];
                    if (b == '{' && last == '}' && lineStart >= 0) {
                        return lineStart;
                    }
                    if (b == '\n') {
                        lineStart = window.offset() + 1;
                    } else if (!JsonParser.isSpace(b)) {
                        last = b;
                        lineStart = -1;
                    }
                }
            }
            return content.size();
        }
    }

    @Override
    public Map<String, String> dialect() {
        return Map.of("format", "json", "layout", layout.name().toLowerCase(Locale.ROOT));
    }
}
