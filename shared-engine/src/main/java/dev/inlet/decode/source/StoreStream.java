package dev.inlet.decode.source;

import dev.inlet.decode.InputFile;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;

/** A range of a file. Its errors are all {@link Failure}s, so that no parser can take one for damage in the file. */
public final class StoreStream extends InputStream {
    /** The store failed; the file may be good. */
    public static final class Failure extends RuntimeException {
        private static final long serialVersionUID = 1;

        Failure(Exception cause) {
            super(cause.getMessage(), cause);
        }
    }

    private final InputStream in;
    private long left;

    StoreStream(InputFile file, long from, long to) {
        left = Math.max(0, Math.min(to, file.size()) - from);
        try {
            in = left == 0 ? InputStream.nullInputStream() : file.open(from, left);
        } catch (RuntimeException e) {
            throw new Failure(e);
        }
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] into, int at, int most) {
        if (left == 0 || most == 0) {
            return most == 0 ? 0 : -1;
        }
        try {
            int count = in.read(into, at, (int) Math.min(most, left));
            if (count < 0) {
                throw new EOFException("The store's reply ended " + left + " bytes early");
            }
            left -= count;
            return count;
        } catch (IOException | RuntimeException e) {
            throw new Failure(e);
        }
    }

    @Override
    public void close() {
        try {
            in.close();
        } catch (IOException | RuntimeException e) {
            throw new Failure(e);
        }
    }

    long left() {
        return left;
    }
}
