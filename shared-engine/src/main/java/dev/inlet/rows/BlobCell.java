package dev.inlet.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** A BLOB in a {@link RowBatch}: a byte that says what the rest is, so that no payload can pass for a reference. */
public final class BlobCell {
    /** The bytes before a held payload. */
    public static final int HEADER_BYTES = 1;

    private static final byte HELD = 'H';
    private static final byte INLINE = 'I';
    private static final byte REMOTE = 'R';

    /**
     * A payload that the writer streams from where it lies.
     *
     * @param store a number that the {@link Opener} has given out
     * @param tag of the object's version
     */
    public record Remote(int store, String key, String tag, long offset, long length) {}

    public interface Opener {
        Opener NONE = payload -> {
            throw new IllegalStateException("This writer was given no way to read " + payload.key());
        };

        /** The stream has exactly the payload's length, or throws. */
        InputStream open(Remote payload);
    }

    private BlobCell() {}

    public static byte[] held(byte[] bytes, int from, int to) {
        return tagged(HELD, bytes, from, to);
    }

    /** A descriptor or a view in Paimon's form, which the table stores as it is. */
    public static byte[] inline(byte[] serialized) {
        return tagged(INLINE, serialized, 0, serialized.length);
    }

    public static byte[] remote(Remote payload) {
        byte[] key = payload.key().getBytes(UTF_8);
        byte[] tag = payload.tag().getBytes(UTF_8);
        return ByteBuffer.allocate(HEADER_BYTES + 2 * Long.BYTES + 2 * Integer.BYTES + key.length + tag.length)
                .put(REMOTE)
                .putLong(payload.length())
                .putLong(payload.offset())
                .putInt(payload.store())
                .putInt(key.length)
                .put(key)
                .put(tag)
                .array();
    }

    public static boolean isHeld(byte[] cell) {
        return is(HELD, cell);
    }

    public static boolean isInline(byte[] cell) {
        return is(INLINE, cell);
    }

    public static boolean isRemote(byte[] cell) {
        return is(REMOTE, cell);
    }

    /** What a held or inline cell was made of. */
    public static byte[] content(byte[] cell) {
        return Arrays.copyOfRange(cell, HEADER_BYTES, cell.length);
    }

    public static Remote asRemote(byte[] cell) {
        ByteBuffer fields = ByteBuffer.wrap(cell).position(HEADER_BYTES);
        long length = fields.getLong();
        long offset = fields.getLong();
        int store = fields.getInt();
        int keyBytes = fields.getInt();
        int tagAt = fields.position() + keyBytes;
        return new Remote(
                store,
                new String(cell, fields.position(), keyBytes, UTF_8),
                new String(cell, tagAt, cell.length - tagAt, UTF_8),
                offset,
                length);
    }

    private static boolean is(byte kind, byte[] cell) {
        return cell.length > 0 && cell[0] == kind;
    }

    private static byte[] tagged(byte kind, byte[] bytes, int from, int to) {
        byte[] cell = new byte[HEADER_BYTES + to - from];
        cell[0] = kind;
        System.arraycopy(bytes, from, cell, HEADER_BYTES, to - from);
        return cell;
    }
}
