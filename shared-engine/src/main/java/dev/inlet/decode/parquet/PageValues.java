package dev.inlet.decode.parquet;

import dev.inlet.decode.block.Damage;
import dev.inlet.decode.source.Room;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type.Repetition;
import org.jspecify.annotations.Nullable;

/** Decodes the values of one page. */
interface PageValues {
    int INT96_BYTES = 12;

    /** Puts the next values at these places. */
    void read(Values out, int from, int to);

    /** Starts at the position of the page. */
    static PageValues of(
            SchemaElement leaf, Encoding encoding, ByteBuffer page, int count, @Nullable Values dictionary, Room room)
            throws IOException {
        if (!page.hasRemaining()) {
            return (out, from, to) -> Damage.unless(false, "count of values");
        }
        return switch (encoding) {
            case PLAIN -> plain(leaf, page);
            case PLAIN_DICTIONARY, RLE_DICTIONARY -> indexed(page, Objects.requireNonNull(dictionary));
            case RLE -> runs(leaf, page);
            case DELTA_BINARY_PACKED -> Deltas.numbers(leaf, page);
            case DELTA_LENGTH_BYTE_ARRAY -> Deltas.strings(page);
            case DELTA_BYTE_ARRAY -> Deltas.prefixed(page, room);
            default -> library(leaf, encoding, page, count);
        };
    }

    static PageValues plain(SchemaElement leaf, ByteBuffer page) {
        return switch (leaf.type) {
            case BOOLEAN -> booleans(page);
            case INT32, FLOAT ->
                (out, from, to) -> {
                    for (int i = from; i < to; i++) {
                        out.numbers[i] = page.getInt();
                    }
                };
            case INT64, DOUBLE ->
                (out, from, to) -> {
                    for (int i = from; i < to; i++) {
                        out.numbers[i] = page.getLong();
                    }
                };
            case BYTE_ARRAY -> strings(page, -1);
            case INT96 -> strings(page, INT96_BYTES);
            case FIXED_LEN_BYTE_ARRAY -> strings(page, leaf.type_length);
        };
    }

    private static PageValues booleans(ByteBuffer page) {
        return new PageValues() {
            private int bit;

            @Override
            public void read(Values out, int from, int to) {
                for (int i = from; i < to; i++, bit++) {
                    out.numbers[i] = (page.get(page.position() + (bit >>> 3)) >> (bit & 7)) & 1;
                }
            }
        };
    }

    /** @param fixed the length of each, or -1 if it stands before each */
    @SuppressWarnings("ByteBufferBackingArray") // A page always wraps a whole array.
    private static PageValues strings(ByteBuffer page, int fixed) {
        return (out, from, to) -> {
            for (int i = from; i < to; i++) {
                int length = fixed < 0 ? page.getInt() : fixed;
                int start = Objects.checkFromIndexSize(page.position(), length, page.limit());
                out.set(i, page.array(), start, start + length);
                page.position(start + length);
            }
        };
    }

    @SuppressWarnings("ByteBufferBackingArray")
    private static PageValues indexed(ByteBuffer page, Values dictionary) {
        int width = page.get();
        Hybrid indexes = new Hybrid(page.array(), page.position(), page.limit(), width);
        if (dictionary.binary) {
            return (out, from, to) -> {
                for (int i = from; i < to; i++) {
                    int index = indexes.getAsInt();
                    out.set(i, dictionary.arrays[index], dictionary.starts[index], dictionary.ends[index]);
                }
            };
        }
        return (out, from, to) -> {
            for (int i = from; i < to; i++) {
                out.numbers[i] = dictionary.numbers[indexes.getAsInt()];
            }
        };
    }

    @SuppressWarnings("ByteBufferBackingArray")
    private static PageValues runs(SchemaElement leaf, ByteBuffer page) {
        Damage.unless(leaf.type == Type.BOOLEAN, "encoding");
        int length = page.getInt();
        Hybrid bits = new Hybrid(page.array(), page.position(), page.position() + length, 1);
        return (out, from, to) -> {
            for (int i = from; i < to; i++) {
                out.numbers[i] = bits.getAsInt();
            }
        };
    }

    private static PageValues library(SchemaElement leaf, Encoding encoding, ByteBuffer page, int count)
            throws IOException {
        PrimitiveTypeName name =
                leaf.type == Type.BYTE_ARRAY ? PrimitiveTypeName.BINARY : PrimitiveTypeName.valueOf(leaf.type.name());
        PrimitiveType type = new PrimitiveType(Repetition.REQUIRED, name, leaf.type_length, leaf.name);
        ValuesReader reader = org.apache.parquet.column.Encoding.valueOf(encoding.name())
                .getValuesReader(new ColumnDescriptor(new String[] {leaf.name}, type, 0, 0), ValuesType.VALUES);
        reader.initFromPage(count, ByteBufferInputStream.wrap(page.slice()));
        return (out, from, to) -> {
            for (int i = from; i < to; i++) {
                switch (leaf.type) {
                    case INT32 -> out.numbers[i] = reader.readInteger();
                    case INT64 -> out.numbers[i] = reader.readLong();
                    case FLOAT -> out.numbers[i] = Float.floatToRawIntBits(reader.readFloat());
                    case DOUBLE -> out.numbers[i] = Double.doubleToRawLongBits(reader.readDouble());
                    default -> {
                        byte[] bytes = reader.readBytes().getBytes();
                        out.set(i, bytes, 0, bytes.length);
                    }
                }
            }
        };
    }
}
