package dev.inlet.decode.parquet;

import dev.inlet.decode.block.Damage;
import dev.inlet.decode.parquet.Pages.Page;
import dev.inlet.decode.source.BadFiles;
import dev.inlet.decode.source.Room;
import dev.inlet.decode.value.Limits;
import dev.inlet.decode.value.Scalar;
import dev.inlet.decode.value.Sink;
import java.io.IOException;
import java.util.Arrays;
import java.util.Objects;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** One physical column, with its entries for the rows of the current block. */
final class Leaf {
    private static final int MOST_ENTRIES = 2 * Limits.RECORD_VALUES;

    final SchemaElement element;
    final int maxDefinition;
    final int maxRepetition;
    final LeafType type;

    private final Values values;
    private final Scalar scalar = new Scalar();
    private byte[] definitions = {};
    private byte[] repetitions = {};
    private int[] rowStarts = {};
    private int size;
    private int cursor;

    private @Nullable Pages pages;
    private @Nullable Page page;
    private int leftInPage;

    /** The repetition level that has been read of the next entry, or -1. */
    private int peeked = -1;

    Leaf(SchemaElement element, int maxDefinition, int maxRepetition, String column) {
        this.element = element;
        this.maxDefinition = maxDefinition;
        this.maxRepetition = maxRepetition;
        this.type = LeafType.of(element, column);
        this.values = new Values(isBinary());
    }

    boolean isBinary() {
        return element.type == Type.BYTE_ARRAY
                || element.type == Type.FIXED_LEN_BYTE_ARRAY
                || element.type == Type.INT96;
    }

    void start(Pages chunk) {
        pages = chunk;
        page = null;
    }

    /** After its chunk has been read. */
    void release() {
        if (pages != null) {
            pages.release();
            pages = null;
        }
    }

    /** A chunk with more entries than its row group has rows would lose them in silence. */
    void checkEnded() throws IOException {
        Damage.unless(pages == null || page() == null, "count of rows");
    }

    private @Nullable Page page() throws IOException {
        if (leftInPage == 0) {
            page = Objects.requireNonNull(pages).next();
            leftInPage = page == null ? 0 : page.entries();
        }
        return page;
    }

    /** Replaces the entries with those of the next rows. */
    void read(int rows, Room room) throws IOException {
        size = 0;
        reserve(rows, room);
        if (maxRepetition > 0) {
            readRepeated(rows, room);
            return;
        }
        while (size < rows) {
            Page current = Objects.requireNonNull(page());
            int end = size + Math.min(rows - size, leftInPage);
            leftInPage -= end - size;
            int run = size;
            for (; size < end; size++) {
                int level = current.definitions().getAsInt();
                definitions[size] = (byte) level;
                if (level != maxDefinition) {
                    readValues(current, run, size);
                    run = size + 1;
                }
            }
            readValues(current, run, end);
        }
    }

    private void readValues(Page from, int start, int end) {
        if (start < end) {
            from.values().read(values, start, end);
        }
    }

    private void readRepeated(int rows, Room room) throws IOException {
        rowStarts = rowStarts.length < rows ? new int[rows] : rowStarts;
        int row = 0;
        for (Page current = page(); current != null; current = page()) {
            peeked = peeked < 0 ? current.repetitions().getAsInt() : peeked;
            if (peeked == 0 && row == rows) {
                break;
            }
            if (peeked == 0) {
                rowStarts[row++] = size;
            }
            Damage.unless(row > 0, "repetition level");
            reserve(size + 1, room);
            repetitions[size] = (byte) peeked;
            definitions[size] = (byte) current.definitions().getAsInt();
            readValues(current, size, definitionAt(size) == maxDefinition ? size + 1 : size);
            size++;
            leftInPage--;
            peeked = -1;
        }
        Damage.unless(row == rows, "count of rows");
    }

    private void reserve(int entries, Room room) {
        if (entries > definitions.length) {
            if (entries > MOST_ENTRIES) {
                throw BadFiles.tooManyValues();
            }
            int capacity = Math.min(Math.max(entries, definitions.length * 2), MOST_ENTRIES);
            room.take((long) (capacity - definitions.length) * (Values.ENTRY_BYTES + 2));
            definitions = Arrays.copyOf(definitions, capacity);
            repetitions = Arrays.copyOf(repetitions, maxRepetition > 0 ? capacity : 0);
            values.resize(capacity);
        }
    }

    void seek(int row) {
        cursor = maxRepetition > 0 ? rowStarts[row] : row;
    }

    /** That of the next entry. */
    int definition() {
        return definitionAt(Objects.checkIndex(cursor, size));
    }

    private int definitionAt(int entry) {
        return definitions[entry] & 0xFF;
    }

    /** Whether the next entry goes on with a list of this level. */
    boolean repeatsAt(int level) {
        return cursor < size && (repetitions[cursor] & 0xFF) == level;
    }

    void pass() {
        cursor++;
    }

    Scalar take() {
        boolean present = definition() == maxDefinition;
        int entry = cursor++;
        return present ? type.meaning().of(values, entry, scalar) : scalar.setNull();
    }

    /** For a leaf that is a column of the file by itself. */
    void emit(int from, int to, Sink sink) {
        LeafType.Meaning meaning = type.meaning();
        for (int row = from; row < to; row++) {
            sink.scalar(definitions[row] == maxDefinition ? meaning.of(values, row, scalar) : scalar.setNull());
        }
    }
}
