package dev.inlet.paimon.write;

import dev.inlet.paimon.write.block.Block;
import dev.inlet.paimon.write.block.BlockLoader;
import dev.inlet.paimon.write.parquet.ParquetFormat;
import java.io.IOException;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.io.DataIncrement;

/** Writes a bucket of an append table. Each block becomes a page at once, so the rows wait compressed. */
final class AppendingWriter implements BucketWriter {
    /** A block passes this by less than one load, and so always fits a page. */
    static final int BLOCK_ROWS = ParquetFormat.MAX_PAGE_ROWS - BlockLoader.MAX_ROWS;

    private final RollingFiles files;
    private long nextSequence;

    AppendingWriter(RollingFiles files, long firstSequence) {
        this.files = files;
        nextSequence = firstSequence;
    }

    @Override
    public void add(Block rows) throws IOException {
        long last = nextSequence + rows.size() - 1;
        files.add(rows.columns(), new DataFile.Span(BinaryRow.EMPTY_ROW, BinaryRow.EMPTY_ROW, nextSequence, last, 0));
        nextSequence = last + 1;
    }

    @Override
    public long memory() {
        return files.memory();
    }

    @Override
    public boolean drain() throws IOException {
        return files.drain();
    }

    @Override
    public DataIncrement finish() throws IOException {
        return files.finish();
    }
}
