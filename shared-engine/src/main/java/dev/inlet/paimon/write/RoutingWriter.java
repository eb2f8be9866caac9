package dev.inlet.paimon.write;

import dev.inlet.paimon.layout.PartitionedRows;
import dev.inlet.paimon.layout.Routing;
import dev.inlet.paimon.write.block.Block;
import dev.inlet.paimon.write.block.BlockLoader;
import dev.inlet.rows.RowBatch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.IntToLongFunction;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.sink.CommitMessage;

/** Checks each row and finds its partition, as it arrives; its layout's routing then takes it to a bucket. */
final class RoutingWriter implements DataWriter {
    /** Payloads are copied when their rows are written. This bounds what is left for {@link #finish}, near a deadline. */
    private static final long MAX_UNCOPIED_BYTES = 256L << 20;

    private final Routing routing;
    private final BlobRows blobs;
    private final WaitingRows buckets;
    private final BlockLoader loader;
    private final RowKinds kinds;
    private final Partitions partitions;
    private final int[] partitionOfRow = new int[BlockLoader.MAX_ROWS];
    private long uncopiedBytes;
    private boolean finished;

    RoutingWriter(FileStoreTable table, Routing routing, WaitingRows buckets, BlobRows blobs) {
        this.blobs = blobs;
        this.routing = routing;
        this.buckets = buckets;
        loader = new BlockLoader(table.rowType());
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
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public boolean isFull() {
        return buckets.isFull();
    }

    @Override
    public List<CommitMessage> finish() {
        try {
            List<CommitMessage> messages = routing.finish();
            finished = true;
            return messages;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        buckets.close();
        if (!finished) {
            buckets.files().deleteAll();
        }
    }

    private void route(Block rows, IntToLongFunction lines) throws IOException {
        partitions.number(rows, lines, partitionOfRow);
        uncopiedBytes += blobs.pendingBytes(rows);
        routing.route(new PartitionedRows(rows, partitionOfRow, partitions::get));
        if (uncopiedBytes > Math.min(MAX_UNCOPIED_BYTES, buckets.bufferBytes())) {
            routing.flush();
            buckets.closeFiles();
            uncopiedBytes = 0;
        }
    }
}
