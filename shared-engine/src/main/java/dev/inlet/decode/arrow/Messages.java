package dev.inlet.decode.arrow;

import dev.inlet.decode.block.Codecs;
import dev.inlet.decode.block.Damage;
import dev.inlet.decode.block.Footer;
import dev.inlet.decode.source.Content;
import dev.inlet.decode.source.Room;
import dev.inlet.decode.value.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.arrow.flatbuf.Message;
import org.jspecify.annotations.Nullable;

/** Reads IPC messages from any offset, on one request for as long as they follow each other. */
final class Messages implements AutoCloseable {
    private static final int CONTINUATION = -1;

    private final Content content;
    private @Nullable InputStream in;
    private long streamOffset;

    /** Where the next read starts. */
    long offset;

    Messages(Content content) {
        this.content = content;
    }

    /** The next message without its body, or null at the end. */
    @Nullable
    Message next() throws IOException {
        byte[] prefix = readUpTo(Integer.BYTES);
        if (prefix.length == 0) {
            return null;
        }
        int length = littleEndian(prefix).getInt();
        length = length == CONTINUATION ? littleEndian(read(Integer.BYTES)).getInt() : length;
        if (length == 0) {
            return null;
        }
        Damage.unless(length > 0 && length <= content.size(), "message length");
        Footer.checkSize(length);
        return Message.getRootAsMessage(ByteBuffer.wrap(read(length)));
    }

    byte[] body(Message message, Room room) throws IOException {
        Damage.unless(message.bodyLength() <= content.size(), "body length");
        room.take(Codecs.checkSize(message.bodyLength()));
        return read((int) message.bodyLength());
    }

    void skipBody(Message message) {
        Damage.unless(message.bodyLength() >= 0, "body length");
        offset = Math.addExact(offset, message.bodyLength());
    }

    /** Whether anything follows. */
    boolean hasMore() throws IOException {
        return readUpTo(1).length > 0;
    }

    private byte[] read(int length) throws IOException {
        byte[] bytes = readUpTo(length);
        Damage.unless(bytes.length == length, "length");
        return bytes;
    }

    private byte[] readUpTo(int length) throws IOException {
        Damage.unless(offset >= 0, "offset");
        long gap = offset - streamOffset;
        if (in == null || gap < 0 || (gap > Limits.MB && content.isPlain())) {
            close();
            in = content.open(offset, Long.MAX_VALUE);
        } else {
            in.skipNBytes(gap);
        }
        byte[] bytes = new byte[length];
        int count = in.readNBytes(bytes, 0, length);
        offset += count;
        streamOffset = offset;
        return count == length ? bytes : Arrays.copyOf(bytes, count);
    }

    private static ByteBuffer littleEndian(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    @Override
    public void close() {
        try {
            if (in != null) {
                in.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
