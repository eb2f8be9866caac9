package dev.inlet.paimon.write;

import dev.inlet.paimon.layout.BucketRouting;
import dev.inlet.paimon.write.block.Block;
import dev.inlet.paimon.write.block.BlockLoader;
import dev.inlet.paimon.write.block.Column;
import dev.inlet.paimon.write.block.Dictionary;
import dev.inlet.rows.RowBatch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToLongFunction;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.sink.CommitMessage;
import org.apache.paimon.table.sink.CommitMessageImpl;
import org.jspecify.annotations.Nullable;

/**
 * Collects each bucket's rows in memory. When that is full, the buckets with the most rows are written, so files are as
 * large as memory allows, and a rare partition gets one file. Only one bucket is left with a file open.
 */
final class RoutingWriter implements DataWriter {
    private final FileStoreTable table;
    private final BucketRouting routing;
    private final Encoding encoding;
    private final TrackedFiles files;
    private final long firstSequence;
    private final BlockLoader loader;
    private final Column[][] loaded;
    private final RowKinds kinds;
    private final Partitions partitions;
    private final Dictionary.OfLongs bucketIds = new Dictionary.OfLongs();
    private final List<Bucket> buckets = new ArrayList<>();
    private final RowGrouping grouping = new RowGrouping();
    private final int[] partitionOfRow = new int[BlockLoader.MAX_ROWS];
    private final int[] bucketOfRow = new int[BlockLoader.MAX_ROWS];
    private long memory;
    private long descriptionMemory;
    private @Nullable Bucket open;
    private boolean finished;

    RoutingWriter(
            FileStoreTable table, BucketRouting routing, Encoding encoding, TrackedFiles files, long firstSequence) {
        this.table = table;
        this.routing = routing;
        this.encoding = encoding;
        this.files = files;
        this.firstSequence = firstSequence;
        loader = new BlockLoader(table.rowType());
        loaded = Block.byColumn(List.of(loader.block()));
        kinds = new RowKinds(table);
        partitions = new Partitions(table);
    }

    @Override
    public void write(RowBatch batch) {
        try (batch) {
            for (int start = 0; start < batch.size(); start += BlockLoader.MAX_ROWS) {
                int first = start;
                loader.load(batch, start, Math.min(BlockLoader.MAX_ROWS, batch.size() - start));
                route(loader.block(), kinds.settle(loader.block(), row -> batch.lines()
                        .applyAsLong(first + row)));
                distribute(loader.block().size());
                makeRoom();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public boolean isFull() {
        return descriptionMemory > encoding.bufferBytes() / 3;
    }

    @Override
    public List<CommitMessage> finish() {
        List<CommitMessage> messages = new ArrayList<>();
        try {
            closeOpenBucket();
            for (Bucket bucket : buckets) {
                bucket.closeFiles();
                CommitMessageImpl message = bucket.message(table.coreOptions().bucket());
                if (!message.isEmpty()) {
                    messages.add(message);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        finished = true;
        return messages;
    }

    @Override
    public void close() {
        buckets.clear();
        open = null;
        encoding.close();
        if (!finished) {
            files.deleteAll();
        }
    }

    /** Leaves in {@code bucketOfRow} where each row's bucket stands in {@code buckets}. */
    private void route(Block rows, IntToLongFunction lines) {
        partitions.number(rows, lines, partitionOfRow);
        routing.route(rows, row -> partitions.get(partitionOfRow[row]), bucketOfRow);
        for (int row = 0; row < rows.size(); row++) {
            int number = bucketOfRow[row];
            bucketOfRow[row] =
                    bucketIds.idOf((long) partitionOfRow[row] << Integer.SIZE | Integer.toUnsignedLong(number));
            if (bucketOfRow[row] == buckets.size()) {
                addBucket(partitionOfRow[row], number);
            }
        }
    }

    private void addBucket(int partition, int number) {
        buckets.add(new Bucket(table.rowType(), encoding, partitions.get(partition), number, firstSequence));
    }

    private void distribute(int rows) throws IOException {
        grouping.group(bucketOfRow, rows, buckets.size());
        for (int group = 0; group < grouping.groups(); group++) {
            Bucket bucket = buckets.get(grouping.key(group));
            memory -= bucket.memory();
            bucket.take(loaded, grouping.rows(), grouping.start(group), grouping.start(group + 1));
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
            memory -= open.memory();
            descriptionMemory -= open.descriptionMemory();
            open.closeFiles();
            descriptionMemory += open.descriptionMemory();
            open = null;
        }
    }
}
