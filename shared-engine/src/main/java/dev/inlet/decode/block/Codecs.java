package dev.inlet.decode.block;

import com.github.luben.zstd.Zstd;
import dev.inlet.decode.source.BadFiles;
import dev.inlet.decode.source.Room;
import dev.inlet.decode.value.Limits;
import io.airlift.compress.snappy.SnappyDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.GZIPInputStream;
import org.brotli.dec.BrotliInputStream;

/** Expands one block whose size is known. Each method fills {@code out} exactly, or throws. */
public final class Codecs {
    private static final int LZ4_FRAME = 0x184D2204;

    private Codecs() {}

    /** Room for a block, if it is within the limit. */
    public static byte[] allocate(long size, Room room) {
        room.take(checkSize(size));
        return allocate(size);
    }

    public static byte[] allocate(long size) {
        return new byte[checkSize(size)];
    }

    public static int checkSize(long size) {
        Damage.unless(size >= 0, "size");
        if (size > Limits.BLOCK_BYTES) {
            throw BadFiles.tooLarge(
                    "A Parquet page or Arrow batch", Limits.BLOCK_BYTES, "Write the file with smaller ones.");
        }
        return (int) size;
    }

    public static void zstd(byte[] in, int from, int to, byte[] out) {
        Damage.unless(Zstd.decompressByteArray(out, 0, out.length, in, from, to - from) == out.length, "size");
    }

    public static void snappy(byte[] in, int from, int to, byte[] out) {
        int size = new SnappyDecompressor().decompress(in, from, to - from, out, 0, out.length);
        Damage.unless(size == out.length, "size");
    }

    public static void gzip(byte[] in, int from, int to, byte[] out) throws IOException {
        fill(new GZIPInputStream(new ByteArrayInputStream(in, from, to - from), 8 * 1024), out);
    }

    public static void brotli(byte[] in, int from, int to, byte[] out) throws IOException {
        fill(new BrotliInputStream(new ByteArrayInputStream(in, from, to - from)), out);
    }

    private static void fill(InputStream expanded, byte[] out) throws IOException {
        try (InputStream stream = expanded) {
            Damage.unless(stream.readNBytes(out, 0, out.length) == out.length && stream.read() < 0, "size");
        }
    }

    public static void lz4Raw(byte[] in, int from, int to, byte[] out) {
        Damage.unless(lz4Block(in, from, to, out, 0) == out.length, "size");
    }

    /** Parquet's old LZ4, which Hadoop wrote with sizes before each block, and others without. */
    public static void lz4Hadoop(byte[] in, int from, int to, byte[] out) {
        try {
            ByteBuffer frames = ByteBuffer.wrap(in, from, to - from);
            int size = 0;
            while (frames.hasRemaining()) {
                int end = size + frames.getInt();
                while (size < end) {
                    int start = frames.position() + Integer.BYTES;
                    frames.position(start + frames.getInt());
                    size = lz4Block(in, start, frames.position(), out, size);
                }
            }
            Damage.unless(size == out.length, "size");
        } catch (RuntimeException notFramed) {
            lz4Raw(in, from, to, out);
        }
    }

    public static void lz4Frame(byte[] in, int from, int to, byte[] out) {
        ByteBuffer frame = ByteBuffer.wrap(in, from, to - from).order(ByteOrder.LITTLE_ENDIAN);
        Damage.unless(frame.getInt() == LZ4_FRAME, "LZ4 frame");
        int flags = frame.get();
        boolean hasSize = (flags & 0x08) != 0;
        int checksumBytes = (flags & 0x10) != 0 ? Integer.BYTES : 0;
        frame.position(frame.position() + 2 + (hasSize ? Long.BYTES : 0));
        int size = 0;
        for (int header = frame.getInt(); header != 0; header = frame.getInt()) {
            int start = frame.position();
            int length = header & Integer.MAX_VALUE;
            frame.position(start + length + checksumBytes);
            if (header < 0) {
                System.arraycopy(in, start, out, size, length);
                size += length;
            } else {
                size = lz4Block(in, start, start + length, out, size);
            }
        }
        Damage.unless(size == out.length, "size");
    }

    /**
     * Our own, because Arrow's blocks refer back into earlier ones, which the fast libraries at hand do not follow.
     *
     * @return the size of {@code out} with this block
     */
    private static int lz4Block(byte[] in, int from, int to, byte[] out, int start) {
        ByteBuffer block = ByteBuffer.wrap(in, from, to - from).order(ByteOrder.LITTLE_ENDIAN);
        int size = start;
        while (true) {
            int token = block.get() & 0xFF;
            int literals = lz4Length(token >> 4, block);
            block.get(out, size, literals);
            size += literals;
            if (!block.hasRemaining()) {
                return size;
            }
            int source = size - (block.getShort() & 0xFFFF);
            int end = size + lz4Length(token & 0xF, block) + 4;
            Damage.unless(source < size && end > size, "LZ4 match");
            while (size < end) {
                int count = Math.min(end - size, size - source);
                System.arraycopy(out, source, out, size, count);
                size += count;
            }
        }
    }

    private static int lz4Length(int nibble, ByteBuffer block) {
        int length = nibble;
        for (int more = nibble == 0xF ? 0xFF : 0; more == 0xFF; length += more) {
            more = block.get() & 0xFF;
        }
        return length;
    }
}
