package dev.inlet.paimon.change;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.paimon.reader.RecordReader;
import org.jspecify.annotations.Nullable;

/** Takes the records of one of Paimon's readers singly. Each is valid until the next is taken. */
final class Cursor<T> implements AutoCloseable {
    interface Opening<T> {
        RecordReader<T> open() throws IOException;
    }

    private final Opening<T> opening;
    private final Runnable pulse;
    private @Nullable RecordReader<T> reader;
    private RecordReader.@Nullable RecordIterator<T> batch;
    private boolean ended;

    /** Nothing is opened before the first record is asked for. */
    Cursor(Opening<T> opening, Runnable pulse) {
        this.opening = opening;
        this.pulse = pulse;
    }

    @Nullable
    T next() {
        try {
            if (reader == null) {
                reader = opening.open();
            }
            while (!ended) {
                T record = batch == null ? null : batch.next();
                if (record != null) {
                    pulse.run();
                    return record;
                }
                if (batch != null) {
                    batch.releaseBatch();
                }
                batch = reader.readBatch();
                ended = batch == null;
            }
            return null;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        try {
            if (reader != null) {
                reader.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
