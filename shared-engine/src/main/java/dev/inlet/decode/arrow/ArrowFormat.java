package dev.inlet.decode.arrow;

import dev.inlet.decode.Slice;
import dev.inlet.decode.block.BlockRecords;
import dev.inlet.decode.block.Damage;
import dev.inlet.decode.block.Footer;
import dev.inlet.decode.source.BadFiles;
import dev.inlet.decode.source.Content;
import dev.inlet.decode.source.Format;
import dev.inlet.decode.source.RecordSink;
import dev.inlet.decode.source.Records;
import dev.inlet.decode.source.Slices;
import dev.inlet.decode.value.Limits;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.arrow.flatbuf.Block;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Type;
import org.apache.arrow.vector.types.pojo.Field;

/** An Arrow file, whose slices count batches, or an Arrow stream, which has no index and is one slice. */
public final class ArrowFormat implements Format {
    private static final String NAME = "Arrow";
    private static final String MAGIC = "ARROW1";

    private final boolean indexed;
    private final Content content;
    private final List<Field> fields = new ArrayList<>();
    private final List<Long> dictionaries = new ArrayList<>();
    private final List<Long> batches = new ArrayList<>();
    private final List<Long> batchSizes = new ArrayList<>();
    private long afterSchema;

    public ArrowFormat(Content compressed) {
        this.indexed = compressed.startsWith(MAGIC);
        this.content = indexed ? compressed.seekable() : compressed;
        try {
            readSchema(indexed ? readFooter() : readFirstMessage());
        } catch (IOException | RuntimeException e) {
            throw Damage.explain(NAME, e);
        }
    }

    public static boolean recognises(Content content) {
        return content.startsWith(MAGIC + "\0\0") || content.startsWith(0xFF, 0xFF, 0xFF, 0xFF);
    }

    private Schema readFooter() {
        var footer =
                org.apache.arrow.flatbuf.Footer.getRootAsFooter(ByteBuffer.wrap(Footer.read(content, NAME, MAGIC)));
        for (int i = 0; i < footer.dictionariesLength(); i++) {
            dictionaries.add(footer.dictionaries(i).offset());
        }
        for (int i = 0; i < footer.recordBatchesLength(); i++) {
            Block block = footer.recordBatches(i);
            batches.add(block.offset());
            batchSizes.add(block.bodyLength());
        }
        return footer.schema();
    }

    private Schema readFirstMessage() throws IOException {
        try (Messages messages = new Messages(content)) {
            Message first = Objects.requireNonNull(messages.next());
            Damage.unless(first.headerType() == MessageHeader.Schema, "kind of message");
            afterSchema = messages.offset;
            return (Schema) first.header(new Schema());
        }
    }

    private void readSchema(Schema schema) {
        if (schema.endianness() != Endianness.Little) {
            throw BadFiles.of("The Arrow file is big-endian.", "Write it little-endian.");
        }
        int budget = 4 * Limits.COLUMNS;
        for (int i = 0; i < schema.fieldsLength(); i++) {
            if (i == Limits.COLUMNS) {
                throw BadFiles.tooManyColumns();
            }
            budget = count(schema.fields(i), 1, budget);
            fields.add(Field.convertField(schema.fields(i)));
        }
    }

    /** Bounds a field before Arrow converts it: offsets can make a small footer into a vast or endless tree. */
    private static int count(org.apache.arrow.flatbuf.Field field, int depth, int budget) {
        if (depth > Limits.NESTING) {
            throw BadFiles.tooDeep();
        }
        if (budget == 0) {
            throw BadFiles.tooManyColumns();
        }
        if (field.typeType() == Type.Union) {
            // Arrow would first make an array of whatever length the file gives.
            throw BadFiles.unholdable(String.valueOf(field.name()), "an Arrow union");
        }
        int left = budget - 1;
        for (int i = 0; i < field.childrenLength(); i++) {
            left = count(field.children(i), depth + 1, left);
        }
        return left;
    }

    @Override
    public boolean declaresTypes() {
        return true;
    }

    @Override
    public List<Slice> cut(int slices, boolean exactly) {
        return indexed
                ? Slices.ofBlocks(batchSizes.stream().mapToLong(Long::longValue).toArray(), slices)
                : List.of(Slice.WHOLE);
    }

    @Override
    public Records open(Slice slice, RecordSink sink) {
        Shapes shapes;
        try {
            shapes = new Shapes(fields);
        } catch (RuntimeException e) {
            throw Damage.explain(NAME, e);
        }
        Messages messages = new Messages(content);
        messages.offset = afterSchema;
        List<Long> offsets = new ArrayList<>(dictionaries);
        offsets.addAll(batches.subList((int) slice.start(), (int) Math.min(slice.end(), batches.size())));
        return new BlockRecords(
                NAME,
                new RecordBatches(messages, shapes, indexed ? offsets.iterator() : null),
                slice,
                shapes.members,
                sink);
    }

    @Override
    public Map<String, String> dialect() {
        return Map.of("format", "arrow", "layout", indexed ? "file" : "stream");
    }
}
