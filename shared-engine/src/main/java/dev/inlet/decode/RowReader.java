package dev.inlet.decode;

import dev.inlet.rows.Fault;
import dev.inlet.rows.RowBatch;
import org.jspecify.annotations.Nullable;

/** Streams a slice as batches of bounded size. Lines count from the start of the slice that the file was cut into. */
public interface RowReader extends AutoCloseable {
    /**
     * The next rows, or null at the end. A long run of rejects gives batches without rows.
     *
     * @throws dev.inlet.rows.BadInput at the first fault that the options do not allow
     * @throws Miscut if the slice's last record runs past its end
     * @throws NewColumns if the table must grow first
     */
    @Nullable
    RowBatch next();

    /** What is left after the batches given so far. At the end, its {@code lines} are those of the whole slice. */
    Slice rest();

    /** A fault in the latest batch, with the file that the batch came from if the load has several. */
    default Fault locate(Fault fault) {
        return fault;
    }

    @Override
    void close();
}
