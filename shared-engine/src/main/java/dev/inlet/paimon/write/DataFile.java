package dev.inlet.paimon.write;

import dev.inlet.paimon.write.block.Column;
import dev.inlet.paimon.write.parquet.ParquetFile;
import dev.inlet.paimon.write.parquet.ParquetFormat;
import java.io.IOException;
import java.util.List;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.Path;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.shade.org.apache.parquet.hadoop.metadata.ParquetMetadata;

/** A Parquet file in the making, and what its manifest entry must say beyond its footer. */
final class DataFile {
    /** What all the files of a writer have in common. */
    record Shared(ParquetFormat format, FileIO storage, FileDescriptions descriptions, long targetBytes) {}

    /** The keys and sequence numbers of some rows, and how many take a row back. Without a primary key, both keys are the empty row. */
    record Span(BinaryRow firstKey, BinaryRow lastKey, long minSequence, long maxSequence, long retractions) {
        private static final Span NONE = new Span(BinaryRow.EMPTY_ROW, BinaryRow.EMPTY_ROW, 0, 0, 0);

        Span followedBy(Span next) {
            return new Span(
                    firstKey,
                    next.lastKey,
                    Math.min(minSequence, next.minSequence),
                    Math.max(maxSequence, next.maxSequence),
                    retractions + next.retractions);
        }
    }

    private final Shared shared;
    private final Path path;
    private final ParquetFile parquet;
    private Span span = Span.NONE;
    private long rows;

    DataFile(Shared shared, Path path) {
        this.shared = shared;
        this.path = path;
        parquet = new ParquetFile(shared.format(), shared.storage(), path);
    }

    void add(List<Column> page, Span ofPage) throws IOException {
        parquet.add(page);
        span = rows == 0 ? ofPage : span.followedBy(ofPage);
        rows += page.get(0).size();
    }

    boolean isFull() {
        return parquet.size() >= shared.targetBytes();
    }

    long memory() {
        return parquet.memory();
    }

    void drain() throws IOException {
        parquet.drain();
    }

    DataFileMeta finish() throws IOException {
        ParquetMetadata footer = parquet.finish();
        return shared.descriptions().describe(shared.storage(), path, parquet.size(), rows, footer, span);
    }
}
