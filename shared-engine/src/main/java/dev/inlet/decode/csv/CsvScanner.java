package dev.inlet.decode.csv;

import dev.inlet.decode.source.BadFiles;
import dev.inlet.decode.source.TextWindow;
import dev.inlet.decode.value.Limits;
import dev.inlet.decode.value.Scalar;
import dev.inlet.decode.value.Scalar.Kind;
import dev.inlet.decode.value.Utf8;
import java.util.Arrays;

/** Splits text into records and fields, eight bytes at a time. A field is a range of the window until the next record. */
final class CsvScanner implements AutoCloseable {
    private static final long FEEDS = Utf8.LOW_BITS * '\n';
    private static final long RETURNS = Utf8.LOW_BITS * '\r';
    private static final long QUOTES = Utf8.LOW_BITS * '"';
    private static final int NEEDS_MORE = -1;
    private static final byte BARE = 0;
    private static final byte QUOTED = 1;
    private static final byte ESCAPED = 2;

    final TextWindow window;

    /** The lines before the record, and those up to its end. */
    long linesBefore;

    long lines;

    /** The record in the window, without its line break. */
    int start;

    int end;

    /** How many fields it has. Only the first {@link Limits#COLUMNS} and one more are kept. */
    int count;

    /** The first field with text after its closing quote, or -1. */
    int strayQuote;

    /** Whether the input ends inside quotes. */
    boolean unclosed;

    boolean mayBeNonAscii;

    private final Dialect dialect;
    private final long delimiters;
    private final long escapes;
    private int[] starts = new int[16];
    private int[] ends = new int[16];
    private byte[] forms = new byte[16];
    private byte[] unescaped = {};
    private int breaks;
    private long seen;

    CsvScanner(TextWindow window, Dialect dialect, long lines) {
        this.window = window;
        this.dialect = dialect;
        this.lines = lines;
        this.delimiters = Utf8.LOW_BITS * dialect.delimiter();
        this.escapes = dialect.backslashes() ? Utf8.LOW_BITS * '\\' : QUOTES;
    }

    /** Moves to the next record, blank or not. */
    boolean next() {
        while (window.position == window.limit || !split()) {
            if (window.ended) {
                return false;
            }
            if (window.isFull()) {
                throw BadFiles.recordTooLong(lines + 1);
            }
            window.refill();
        }
        return true;
    }

    /** False if the window ends before the record is known to. */
    private boolean split() {
        byte[] b = window.bytes;
        int limit = window.limit;
        byte delimiter = dialect.delimiter();
        int at = window.position;
        count = 0;
        breaks = 0;
        seen = 0;
        strayQuote = -1;
        unclosed = false;
        while (true) {
            if (b[at] == '"') {
                at = quoted(b, at + 1, limit);
                if (at == NEEDS_MORE) {
                    return false;
                }
            } else {
                int from = at;
                at = endOfBare(b, at);
                add(from, at, BARE);
            }
            if (b[at] != delimiter) {
                return finish(b, at, limit);
            }
            at += dialect.spaced() && b[at + 1] == ' ' ? 2 : 1;
        }
    }

    private int endOfBare(byte[] b, int from) {
        for (int at = from; ; at += 8) {
            long word = Utf8.word(b, at);
            seen |= word;
            long stops = Utf8.matches(word, delimiters) | Utf8.matches(word, FEEDS) | Utf8.matches(word, RETURNS);
            if (stops != 0) {
                return at + (Long.numberOfTrailingZeros(stops) >>> 3);
            }
        }
    }

    private int quoted(byte[] b, int from, int limit) {
        byte form = QUOTED;
        int at = from;
        while (true) {
            long word = Utf8.word(b, at);
            seen |= word;
            long stops = Utf8.matches(word, QUOTES)
                    | Utf8.matches(word, escapes)
                    | Utf8.matches(word, FEEDS)
                    | Utf8.matches(word, RETURNS);
            at += Long.numberOfTrailingZeros(stops) >>> 3;
            if (stops == 0) {
                continue;
            }
            if (at >= limit) {
                unclosed = true;
                add(from, limit, form);
                return window.ended ? limit : NEEDS_MORE;
            }
            if (isEscape(b, at)) {
                form = ESCAPED;
                at += 2;
            } else if (b[at] == '"') {
                add(from, at, form);
                return afterQuote(b, at + 1);
            } else {
                breaks += b[at] == '\n' || (b[at] == '\r' && b[at + 1] != '\n') ? 1 : 0;
                at++;
            }
        }
    }

    private boolean isEscape(byte[] b, int at) {
        return b[at] == '"'
                ? b[at + 1] == '"'
                : b[at] == '\\' && dialect.backslashes() && (b[at + 1] == '"' || b[at + 1] == '\\');
    }

    private int afterQuote(byte[] b, int from) {
        int at = from;
        while (b[at] == ' ' && dialect.delimiter() != ' ') {
            at++;
        }
        if (b[at] == dialect.delimiter() || b[at] == '\n' || b[at] == '\r') {
            return at;
        }
        strayQuote = strayQuote < 0 ? count - 1 : strayQuote;
        return endOfBare(b, at);
    }

    private boolean finish(byte[] b, int at, int limit) {
        if (at + 1 >= limit && !window.ended) {
            return false;
        }
        start = window.position;
        end = at;
        window.position = Math.min(limit, at + (b[at] == '\r' && b[at + 1] == '\n' ? 2 : 1));
        linesBefore = lines;
        lines += breaks + 1;
        mayBeNonAscii = (seen & Utf8.HIGH_BITS) != 0;
        return true;
    }

    private void add(int from, int to, byte form) {
        if (count >= starts.length) {
            if (count > Limits.COLUMNS) {
                count++;
                return;
            }
            starts = Arrays.copyOf(starts, count * 2);
            ends = Arrays.copyOf(ends, count * 2);
            forms = Arrays.copyOf(forms, count * 2);
        }
        starts[count] = from;
        ends[count] = to;
        forms[count++] = form;
    }

    /** The field as a CELL, or as NULL if it is empty and has no quotes. Its encoding has not been checked. */
    Scalar field(int index, Scalar out) {
        int from = starts[index];
        int to = ends[index];
        if (forms[index] == ESCAPED) {
            return unescape(from, to, out);
        }
        return from == to && forms[index] == BARE ? out.setNull() : out.set(Kind.CELL, window.bytes, from, to);
    }

    /** Where the record starts in the content. */
    long offset() {
        return window.offset() - window.position + start;
    }

    /** The first field from this one on that is not blank, or {@link #count}. */
    int nextFilled(int from) {
        int index = from;
        while (index < count && isBlank(index)) {
            index++;
        }
        return index;
    }

    boolean isQuoted(int index) {
        return forms[index] != BARE;
    }

    private Scalar unescape(int from, int to, Scalar out) {
        if (unescaped.length < to - from) {
            unescaped = new byte[Math.max(to - from, 256)];
        }
        int size = 0;
        int at = from;
        while (at < to) {
            at += isEscape(window.bytes, at) ? 1 : 0;
            unescaped[size++] = window.bytes[at++];
        }
        return out.set(Kind.CELL, unescaped, 0, size);
    }

    /** Whether the field has nothing but spaces. */
    boolean isBlank(int index) {
        for (int at = starts[index]; at < ends[index]; at++) {
            if (window.bytes[at] != ' ' && window.bytes[at] != '\t') {
                return false;
            }
        }
        return true;
    }

    /** Whether the record has nothing but spaces and delimiters, or the end mark of DOS. */
    boolean isBlank() {
        for (int at = start; at < end; at++) {
            byte b = window.bytes[at];
            if (b != dialect.delimiter() && b != ' ' && b != '\t' && !(b == 0x1A && at + 1 == window.limit)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public void close() {
        window.close();
    }
}
