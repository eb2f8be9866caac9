package dev.inlet.cli;

import dev.inlet.admit.Submission;
import dev.inlet.blob.PayloadsBeside;
import dev.inlet.decode.InputFile;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.function.LongConsumer;

/**
 * A file that {@code load} was given.
 *
 * @param repeatable false for a pipe, which can be read only once, from its start, and has no size
 * @param folder in which its key starts
 */
record SourceFile(String key, long size, boolean repeatable, Ranges ranges, PayloadsBeside.Folder folder)
        implements InputFile {
    interface Ranges {
        InputStream open(long offset, long length);
    }

    @Override
    public InputStream open(long offset, long length) {
        return ranges.open(offset, length);
    }

    Submission submission(Map<String, String> options, boolean force, LongConsumer bytesRead) {
        return new Submission(key, repeatable ? size : Long.MAX_VALUE, () -> counted(bytesRead), options, force);
    }

    private InputStream counted(LongConsumer bytesRead) {
        return new FilterInputStream(open(0, Long.MAX_VALUE)) {
            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                int count = in.read(into, offset, length);
                bytesRead.accept(Math.max(0, count));
                return count;
            }
        };
    }

    /** The same file under another key. */
    SourceFile under(String other) {
        return new SourceFile(other, size, repeatable, ranges, folder);
    }
}
