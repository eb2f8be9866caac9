package dev.inlet.decode.arrow;

import dev.inlet.decode.block.Codecs;
import dev.inlet.decode.block.Damage;
import dev.inlet.decode.source.Room;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.CompressionType;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.RecordBatch;

/** Hands out the nodes and buffers of one batch, in the order of its fields. */
final class Body {
    private static final long NOT_COMPRESSED = -1;

    private final RecordBatch batch;
    private final byte[] bytes;
    private final Room room;
    private int nextNode;
    private int nextBuffer;
    private int nextVariadic;
    private long expanded;

    Body(RecordBatch batch, byte[] bytes, Room room) {
        this.room = room;
        this.batch = batch;
        this.bytes = bytes;
    }

    int rows() {
        Damage.unless(batch.length() >= 0, "count of rows");
        return Math.toIntExact(batch.length());
    }

    /** The bytes that it holds in memory. */
    long size() {
        return bytes.length + expanded;
    }

    FieldNode node() {
        Damage.unless(nextNode < batch.nodesLength(), "count of nodes");
        return batch.nodes(nextNode++);
    }

    /** How many buffers of data the next field of views has. */
    long variadicBuffers() {
        return nextVariadic < batch.variadicBufferCountsLength() ? batch.variadicBufferCounts(nextVariadic++) : 0;
    }

    ByteBuffer buffer() {
        Damage.unless(nextBuffer < batch.buffersLength(), "count of buffers");
        Buffer buffer = batch.buffers(nextBuffer++);
        int from = Math.toIntExact(buffer.offset());
        int to = Math.toIntExact(from + buffer.length());
        ByteBuffer stored = slice(bytes, from, to);
        if (batch.compression() == null || from == to) {
            return stored;
        }
        long size = stored.getLong(0);
        if (size == NOT_COMPRESSED || size == 0) {
            return slice(bytes, size == 0 ? to : from + Long.BYTES, to);
        }
        expanded = Codecs.checkSize(expanded + Codecs.checkSize(size));
        byte[] out = Codecs.allocate(size, room);
        if (batch.compression().codec() == CompressionType.ZSTD) {
            Codecs.zstd(bytes, from + Long.BYTES, to, out);
        } else {
            Codecs.lz4Frame(bytes, from + Long.BYTES, to, out);
        }
        return slice(out, 0, out.length);
    }

    private static ByteBuffer slice(byte[] array, int from, int to) {
        return ByteBuffer.wrap(array, from, to - from).slice().order(ByteOrder.LITTLE_ENDIAN);
    }
}
