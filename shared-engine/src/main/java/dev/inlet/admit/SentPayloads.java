package dev.inlet.admit;

import dev.inlet.port.ObjectStore;
import dev.inlet.port.ObjectVersion;
import dev.inlet.port.Outage;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The payloads that the command sends with a file, in one object beside its copy: their bytes, then each one's path and
 * length, then where that list starts, its entries and the format's version.
 *
 * @param ranges by path from the folder in which the file's key starts
 */
public record SentPayloads(ObjectVersion object, Map<String, Range> ranges) {
    public static final String SUFFIX = ".payloads";

    private static final int FORMAT = 1;
    private static final int TRAILER_BYTES = Long.BYTES + 2 * Integer.BYTES;
    private static final int BUFFER_BYTES = 1 << 20;

    public record Range(long offset, long length) {}

    static void send(ObjectStore store, String fileKey, Map<String, Submission.Content> payloads) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream list = new DataOutputStream(bytes);
        byte[] buffer = new byte[BUFFER_BYTES];
        try (ObjectStore.Upload upload = store.upload(fileKey + SUFFIX)) {
            long end = 0;
            for (Map.Entry<String, Submission.Content> payload : payloads.entrySet()) {
                long start = end;
                try (InputStream in = payload.getValue().open()) {
                    for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                        upload.write(buffer, 0, count);
                        end += count;
                    }
                }
                list.writeUTF(payload.getKey());
                list.writeLong(end - start);
            }
            list.writeLong(end);
            list.writeInt(payloads.size());
            list.writeInt(FORMAT);
            bytes.writeTo(upload);
            upload.complete();
        } catch (IOException e) {
            throw new UncheckedIOException("Could not read a payload: " + e.getMessage(), e);
        }
    }

    /** Those that came with the copy of a file, if any did. */
    public static Optional<SentPayloads> of(ObjectStore store, String fileKey) {
        return store.head(fileKey + SUFFIX).map(object -> {
            try (DataInputStream trailer =
                    new DataInputStream(store.read(object, object.size() - TRAILER_BYTES, TRAILER_BYTES))) {
                long listAt = trailer.readLong();
                int count = trailer.readInt();
                if (trailer.readInt() > FORMAT) {
                    throw new Outage(object.key() + " was written by a later release. Upgrade inlet.", null);
                }
                return new SentPayloads(object, readList(store.read(object, listAt, object.size() - listAt), count));
            } catch (IOException e) {
                throw new Outage("Could not read " + object.key() + ": " + e.getMessage(), e);
            }
        });
    }

    private static Map<String, Range> readList(InputStream in, int count) throws IOException {
        try (DataInputStream list = new DataInputStream(new BufferedInputStream(in))) {
            Map<String, Range> ranges = new HashMap<>();
            long offset = 0;
            for (int i = 0; i < count; i++) {
                String path = list.readUTF();
                long length = list.readLong();
                ranges.put(path, new Range(offset, length));
                offset += length;
            }
            return ranges;
        }
    }
}
