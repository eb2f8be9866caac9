package dev.inlet.paimon.write;

import dev.inlet.paimon.layout.Buckets;
import dev.inlet.paimon.layout.PartitionedRows;
import dev.inlet.paimon.write.block.Block;
import dev.inlet.paimon.write.block.BlockLoader;
import dev.inlet.paimon.write.block.Column;
import dev.inlet.paimon.write.block.Dictionary;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.sink.CommitMessage;
import org.apache.paimon.table.sink.CommitMessageImpl;
import org.jspecify.annotations.Nullable;

/**
 * Collects each bucket's rows in memory. When that is full, the buckets with the most rows are written, so files are as
 * large as memory allows, and a rare partition gets one file. Only one bucket is left with a file open.
 */
final class WaitingRows implements Buckets, AutoCloseable {
    private final FileStoreTable table;
    private final Encoding encoding;
    private final TrackedFiles files;
    private final long firstSequence;
    private final Dictionary.OfLongs bucketIds = new Dictionary.OfLongs();
    private final List<Bucket> buckets = new ArrayList<>();
    private final RowGrouping grouping = new RowGrouping();

    /** Where each row's bucket stands in {@code buckets}. */
    private final int[] places = new int[BlockLoader.MAX_ROWS];

    private long memory;
    private long descriptionMemory;
    private @Nullable Bucket open;

    WaitingRows(FileStoreTable table, Encoding encoding, TrackedFiles files, long firstSequence) {
        this.table = table;
        this.encoding = encoding;
        this.files = files;
        this.firstSequence = firstSequence;
    }

    @Override
    public void add(PartitionedRows rows, int[] bucketOfRow) throws IOException {
        int[] partitionOfRow = rows.partitionOfRow();
        for (int row = 0, size = rows.size(); row < size; row++) {
            int partition = partitionOfRow[row];
            int number = bucketOfRow[row];
            places[row] = bucketIds.idOf((long) partition << Integer.SIZE | Integer.toUnsignedLong(number));
            if (places[row] == buckets.size()) {
                buckets.add(new Bucket(
                        table.rowType(), encoding, rows.partitions().apply(partition), number, firstSequence));
            }
        }
        distribute(rows.block());
        makeRoom();
    }

    @Override
    public List<CommitMessage> closeFiles() throws IOException {
        List<CommitMessage> messages = new ArrayList<>();
        closeOpenBucket();
        for (Bucket bucket : buckets) {
            closeFilesOf(bucket);
            CommitMessageImpl message = bucket.message(table.coreOptions().bucket());
            if (!message.isEmpty()) {
                messages.add(message);
            }
        }
        return messages;
    }

    @Override
    public long bufferBytes() {
        return encoding.bufferBytes();
    }

    @Override
    public TrackedFiles files() {
        return files;
    }

    /** Whether the descriptions of the files fill their share of memory. */
    boolean isFull() {
        return descriptionMemory > encoding.bufferBytes() / 3;
    }

    @Override
    public void close() {
        buckets.clear();
        open = null;
        encoding.close();
    }

    private void distribute(Block rows) throws IOException {
        Column[][] columns = Block.byColumn(List.of(rows));
        grouping.group(places, rows.size(), buckets.size());
        for (int group = 0; group < grouping.groups(); group++) {
            Bucket bucket = buckets.get(grouping.key(group));
            memory -= bucket.memory();
            bucket.take(columns, grouping.rows(), grouping.start(group), grouping.start(group + 1));
            memory += bucket.memory();
        }
    }

    private void makeRoom() throws IOException {
        if (memory <= encoding.bufferBytes()) {
            return;
        }
        List<Bucket> largestFirst = new ArrayList<>(buckets);
        largestFirst.sort(Comparator.comparingLong(Bucket::memory).reversed());
        // Freeing an eighth at a time keeps the sorts few.
        long goal = encoding.bufferBytes() - encoding.bufferBytes() / 8;
        for (int i = 0; memory > goal; i++) {
            drain(largestFirst.get(i));
        }
    }

    private void drain(Bucket bucket) throws IOException {
        if (!bucket.equals(open)) {
            closeOpenBucket();
        }
        memory -= bucket.memory();
        descriptionMemory -= bucket.descriptionMemory();
        open = bucket.drain() ? bucket : null;
        descriptionMemory += bucket.descriptionMemory();
    }

    private void closeOpenBucket() throws IOException {
        if (open != null) {
            closeFilesOf(open);
            open = null;
        }
    }

    private void closeFilesOf(Bucket bucket) throws IOException {
        memory -= bucket.memory();
        descriptionMemory -= bucket.descriptionMemory();
        bucket.closeFiles();
        descriptionMemory += bucket.descriptionMemory();
    }
}
