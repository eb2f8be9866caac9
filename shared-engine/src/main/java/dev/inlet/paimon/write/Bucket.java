package dev.inlet.paimon.write;

import dev.inlet.paimon.write.block.Block;
import dev.inlet.paimon.write.block.Column;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.io.CompactIncrement;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.io.DataIncrement;
import org.apache.paimon.stats.SimpleStats;
import org.apache.paimon.table.sink.CommitMessageImpl;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;

/** One bucket of one partition: the rows that wait for it, and the files that it has so far. */
final class Bucket {
    /** The heap that the objects of a file's description take besides its keys and statistics, with its bucket's. */
    private static final int DESCRIPTION_OVERHEAD_BYTES = 1200;

    private final RowType type;
    private final Encoding encoding;
    private final BinaryRow partition;
    private final int number;
    private final List<DataFileMeta> files = new ArrayList<>();
    private final List<DataFileMeta> changelog = new ArrayList<>();
    private long nextSequence;
    private long memory;
    private long descriptionMemory;
    private @Nullable Block waiting;
    private @Nullable BucketWriter writer;

    Bucket(RowType type, Encoding encoding, BinaryRow partition, int number, long firstSequence) {
        this.type = type;
        this.encoding = encoding;
        this.partition = partition;
        this.number = number;
        this.nextSequence = firstSequence;
    }

    /** The heap that {@link #drain} would free. */
    long memory() {
        return memory;
    }

    /** The heap that the descriptions of the finished files take. */
    long descriptionMemory() {
        return descriptionMemory;
    }

    void take(Column[][] from, int[] rows, int start, int end) throws IOException {
        if (waiting == null) {
            waiting = new Block(type);
        }
        waiting.take(from, rows, start, end);
        if (waiting.size() >= encoding.blockRows() || waiting.usedBytes() >= Block.FULL_BYTES) {
            passOn(waiting);
        }
        memory = waiting.memory() + (writer == null ? 0 : writer.memory());
    }

    /** Frees the memory, and says whether that left a file open for more rows. */
    boolean drain() throws IOException {
        releaseWaiting();
        if (writer != null && writer.drain()) {
            return true;
        }
        closeFiles();
        return false;
    }

    /** Frees the memory, and leaves no file open. More rows may follow. */
    void closeFiles() throws IOException {
        releaseWaiting();
        if (writer != null) {
            DataIncrement written = writer.finish();
            writer = null;
            files.addAll(written.newFiles());
            changelog.addAll(written.changelogFiles());
            written.newFiles().forEach(this::weigh);
            written.changelogFiles().forEach(this::weigh);
        }
    }

    CommitMessageImpl message(int totalBuckets) {
        DataIncrement increment =
                new DataIncrement(new ArrayList<>(files), new ArrayList<>(), new ArrayList<>(changelog));
        return new CommitMessageImpl(partition, number, totalBuckets, increment, CompactIncrement.emptyIncrement());
    }

    private void weigh(DataFileMeta file) {
        byte[] index = file.embeddedIndex();
        descriptionMemory += DESCRIPTION_OVERHEAD_BYTES
                + (index == null ? 0L : index.length)
                + file.minKey().getSizeInBytes()
                + file.maxKey().getSizeInBytes()
                + bytes(file.keyStats())
                + bytes(file.valueStats());
    }

    private static long bytes(SimpleStats stats) {
        return (long) stats.minValues().getSizeInBytes()
                + stats.maxValues().getSizeInBytes()
                + stats.nullCounts().getSizeInBytes();
    }

    private void releaseWaiting() throws IOException {
        if (waiting != null && waiting.size() > 0) {
            passOn(waiting);
        }
        waiting = null;
        memory = 0;
    }

    private void passOn(Block rows) throws IOException {
        if (writer == null) {
            writer = encoding.open(partition, number, nextSequence);
        }
        writer.add(rows);
        nextSequence += rows.size();
        rows.clear();
    }
}
