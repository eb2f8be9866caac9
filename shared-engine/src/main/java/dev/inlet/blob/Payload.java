package dev.inlet.blob;

import dev.inlet.port.ObjectStore;
import dev.inlet.port.ObjectVersion;
import dev.inlet.port.Outage;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A range of an object that may be read.
 *
 * @param tag of the version that was checked; null for a table's own file, which never changes
 */
public record Payload(
        ObjectStore store, String key, @Nullable String tag, long offset, long length) {
    public static Payload whole(ObjectStore store, ObjectVersion object) {
        return new Payload(store, object.key(), object.tag(), 0, object.size());
    }

    Payload part(long from, long count) {
        return new Payload(store, key, tag, offset + from, count);
    }

    /** Gives exactly {@link #length} bytes of the version that was checked, or throws. */
    public InputStream open(LongConsumer onRead) {
        if (length == 0) {
            return InputStream.nullInputStream();
        }
        // By the tag alone: a version's id takes a permission that a plain grant to read does not include.
        InputStream in = tag == null
                ? store.read(key, offset, length)
                : store.read(new ObjectVersion(key, offset + length, Instant.EPOCH, tag, null), offset, length);
        return new Exact(in, onRead);
    }

    public byte[] bytes() {
        byte[] bytes = new byte[Math.toIntExact(length)];
        try (InputStream in = open(count -> {})) {
            in.readNBytes(bytes, 0, bytes.length);
            return bytes;
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    private Outage unreadable(IOException cause) {
        return new Outage("Could not read " + store.root() + key + ": " + cause.getMessage(), cause);
    }

    private final class Exact extends FilterInputStream {
        private final LongConsumer onRead;
        private long left = length;

        Exact(InputStream in, LongConsumer onRead) {
            super(in);
            this.onRead = onRead;
        }

        @Override
        public int read() {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] bytes, int from, int most) {
            if (left == 0) {
                return -1;
            }
            try {
                int count = in.read(bytes, from, most);
                if (count < 0) {
                    throw new UnreadableBlob(store.root() + key + " is cut short: it holds only " + (length - left)
                            + " of a payload's " + length + " bytes. Restore the file, or load its rows again.");
                }
                left -= count;
                onRead.accept(count);
                return count;
            } catch (IOException e) {
                throw unreadable(e);
            }
        }
    }
}
