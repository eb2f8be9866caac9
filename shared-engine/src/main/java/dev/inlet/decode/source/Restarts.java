package dev.inlet.decode.source;

import dev.inlet.decode.InputFile;
import dev.inlet.decode.value.Limits;
import dev.inlet.rows.BadInput;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.UnaryOperator;

/**
 * A file that is compressed or in another encoding is read from its first byte in each invocation. This refuses one of
 * which no invocation could reach the end, as soon as its first megabytes show that.
 */
final class Restarts extends InputStream {
    private final long fileSize;
    private final StoreStream stored;
    private final InputStream decoded;
    private long produced;

    private Restarts(long fileSize, StoreStream stored, InputStream decoded) {
        this.fileSize = fileSize;
        this.stored = stored;
        this.decoded = decoded;
    }

    static InputStream open(InputFile file, UnaryOperator<InputStream> decoder) {
        if (file.hasDeadline() && file.size() > Limits.RESTARTED_BYTES) {
            throw refusal("is", Limits.RESTARTED_BYTES);
        }
        StoreStream stored = new StoreStream(file, 0, Long.MAX_VALUE);
        InputStream decoded = decoder.apply(stored);
        return file.hasDeadline() ? new Restarts(file.size(), stored, decoded) : decoded;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] into, int at, int most) throws IOException {
        int count = decoded.read(into, at, most);
        produced += Math.max(count, 0);
        double share = (double) (fileSize - stored.left()) / (double) fileSize;
        if (produced > Limits.FREE_EXPANSION_BYTES
                && (double) produced > share * (double) Limits.RESTARTED_EXPANDED_BYTES) {
            throw refusal("would expand to", Limits.RESTARTED_EXPANDED_BYTES);
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        decoded.close();
    }

    private static BadInput refusal(String verb, long limit) {
        return BadFiles.of(
                "The file " + verb + " more than the limit of " + (limit >> 30)
                        + " GB for one that is compressed or not in"
                        + " UTF-8, which each invocation must read from its start.",
                "Upload it in pieces, or uncompressed and in UTF-8.");
    }
}
