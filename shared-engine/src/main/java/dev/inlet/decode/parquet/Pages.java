package dev.inlet.decode.parquet;

import dev.inlet.decode.block.Codecs;
import dev.inlet.decode.block.Damage;
import dev.inlet.decode.source.BadFiles;
import dev.inlet.decode.source.Room;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.IntSupplier;
import java.util.zip.CRC32;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.column.values.bitpacking.ByteBitPackingValuesReader;
import org.apache.parquet.column.values.bitpacking.Packer;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** The data pages of one column chunk. */
final class Pages {
    /** @param entries its values and nulls */
    record Page(int entries, IntSupplier repetitions, IntSupplier definitions, PageValues values) {}

    private final Leaf leaf;
    private final ColumnMetaData chunk;
    private final InputStream in;
    private final Room room;
    private long entriesLeft;

    /** What the dictionary and the current page take of the room. */
    private long dictionaryBytes;

    private long pageBytes;
    private @Nullable Values dictionary;

    Pages(Leaf leaf, ColumnMetaData chunk, InputStream in, Room room) {
        this.room = room;
        this.leaf = leaf;
        this.chunk = chunk;
        this.in = in;
        this.entriesLeft = chunk.num_values;
    }

    /** The next page that has entries. */
    @Nullable
    Page next() throws IOException {
        while (entriesLeft > 0) {
            room.retire(pageBytes);
            pageBytes = 0;
            PageHeader header = Util.readPageHeader(in);
            byte[] stored = readBody(header);
            if (header.type == PageType.DICTIONARY_PAGE) {
                readDictionary(header, stored);
            } else if (header.type != PageType.INDEX_PAGE) {
                Page page = header.type == PageType.DATA_PAGE ? version1(header, stored) : version2(header, stored);
                Damage.unless(page.entries >= 0, "count of values");
                entriesLeft -= page.entries;
                if (page.entries > 0) {
                    return page;
                }
            }
        }
        return null;
    }

    /** Gives back all that it has taken of the room. */
    void release() {
        room.retire(pageBytes + dictionaryBytes);
    }

    private byte[] allocate(int size) {
        pageBytes += size;
        return Codecs.allocate(size, room);
    }

    private byte[] readBody(PageHeader header) throws IOException {
        Damage.unless(header.compressed_page_size <= chunk.total_compressed_size, "page size");
        byte[] stored = allocate(header.compressed_page_size);
        Damage.unless(in.readNBytes(stored, 0, stored.length) == stored.length, "page size");
        if (header.isSetCrc()) {
            CRC32 crc = new CRC32();
            crc.update(stored);
            if ((int) crc.getValue() != header.crc) {
                throw BadFiles.damaged("Parquet", "a page does not match its checksum");
            }
        }
        return stored;
    }

    private void readDictionary(PageHeader header, byte[] stored) throws IOException {
        ByteBuffer page = expand(stored, 0, header.uncompressed_page_size);
        int count = header.dictionary_page_header.num_values;
        Damage.unless(count >= 0 && count <= Math.max(page.remaining(), 2), "dictionary size");
        room.take((long) count * Values.ENTRY_BYTES);
        dictionaryBytes += pageBytes + (long) count * Values.ENTRY_BYTES;
        pageBytes = 0;
        dictionary = new Values(leaf.isBinary());
        dictionary.resize(count);
        PageValues.plain(leaf.element, page).read(dictionary, 0, count);
    }

    private Page version1(PageHeader header, byte[] stored) throws IOException {
        DataPageHeader data = header.data_page_header;
        ByteBuffer page = expand(stored, 0, header.uncompressed_page_size);
        int count = data.num_values;
        IntSupplier repetitions = levels(page, data.repetition_level_encoding, leaf.maxRepetition, count);
        IntSupplier definitions = levels(page, data.definition_level_encoding, leaf.maxDefinition, count);
        return new Page(
                count,
                repetitions,
                definitions,
                PageValues.of(leaf.element, data.encoding, page, count, dictionary, room));
    }

    @SuppressWarnings("ByteBufferBackingArray") // A page always wraps a whole array.
    private static IntSupplier levels(ByteBuffer page, Encoding encoding, int max, int count) throws IOException {
        if (max == 0) {
            return () -> 0;
        }
        if (encoding == Encoding.BIT_PACKED) {
            ValuesReader reader = new ByteBitPackingValuesReader(max, Packer.BIG_ENDIAN);
            reader.initFromPage(count, ByteBufferInputStream.wrap(page.slice()));
            page.position(page.position() + (int) (((long) count * width(max) + 7) / 8));
            return reader::readInteger;
        }
        int length = page.getInt();
        int from = page.position();
        page.position(from + length);
        return new Hybrid(page.array(), from, from + length, width(max));
    }

    private Page version2(PageHeader header, byte[] stored) throws IOException {
        DataPageHeaderV2 data = header.data_page_header_v2;
        int middle = data.repetition_levels_byte_length;
        int end = middle + data.definition_levels_byte_length;
        ByteBuffer page =
                data.is_compressed ? expand(stored, end, header.uncompressed_page_size - end) : wrap(stored, end);
        return new Page(
                data.num_values,
                leaf.maxRepetition == 0 ? () -> 0 : new Hybrid(stored, 0, middle, width(leaf.maxRepetition)),
                leaf.maxDefinition == 0 ? () -> 0 : new Hybrid(stored, middle, end, width(leaf.maxDefinition)),
                PageValues.of(leaf.element, data.encoding, page, data.num_values, dictionary, room));
    }

    private static int width(int maxLevel) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(maxLevel);
    }

    private ByteBuffer expand(byte[] stored, int from, int size) throws IOException {
        if (chunk.codec == CompressionCodec.UNCOMPRESSED || size == 0) {
            return wrap(stored, size == 0 ? stored.length : from);
        }
        byte[] out = allocate(size);
        switch (chunk.codec) {
            case SNAPPY -> Codecs.snappy(stored, from, stored.length, out);
            case GZIP -> Codecs.gzip(stored, from, stored.length, out);
            case ZSTD -> Codecs.zstd(stored, from, stored.length, out);
            case LZ4 -> Codecs.lz4Hadoop(stored, from, stored.length, out);
            case LZ4_RAW -> Codecs.lz4Raw(stored, from, stored.length, out);
            case BROTLI -> Codecs.brotli(stored, from, stored.length, out);
            default ->
                throw BadFiles.of(
                        "The file's pages are compressed with " + chunk.codec + ", which inlet does not read.",
                        "Write it with zstd, Snappy, gzip or LZ4.");
        }
        return wrap(out, 0);
    }

    private static ByteBuffer wrap(byte[] bytes, int from) {
        return ByteBuffer.wrap(bytes, from, bytes.length - from).order(ByteOrder.LITTLE_ENDIAN);
    }
}
