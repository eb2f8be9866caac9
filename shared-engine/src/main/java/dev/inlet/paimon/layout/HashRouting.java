package dev.inlet.paimon.layout;

import dev.inlet.paimon.write.block.Block;
import dev.inlet.paimon.write.block.BlockLoader;
import dev.inlet.paimon.write.block.KeyProjection;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.index.BucketAssigner;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.sink.CommitMessage;
import org.jspecify.annotations.Nullable;

/**
 * Routes the rows of one shard of a hash-dynamic table. A known key goes to its bucket, whichever shard made that; a new
 * one goes to a bucket of this shard. So no two shards change the same index, however many there were before.
 */
final class HashRouting extends RoundRouting {
    /** Its hash and its partition, and its places in a {@link HashAssigner}'s tables at their emptiest. */
    private static final int BYTES_FOR_EACH_ROW = 48;

    private static final int BYTES_FOR_EACH_PARTITION = 1024;

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Held(PartitionedRows rows, int[] hashes) {}

    private final FileStoreTable table;
    private final PartContext context;
    private final KeyProjection key;
    private final HashIndexes indexes;
    private final Queue<Held> held = new ArrayDeque<>();

    /** By the number of the partition. */
    private final List<@Nullable HashAssigner> assigners = new ArrayList<>();

    private long memory;

    HashRouting(FileStoreTable table, PartContext context, Buckets buckets) {
        super(buckets);
        this.table = table;
        this.context = context;
        this.key = new KeyProjection(table.rowType(), table.schema().trimmedPrimaryKeys());
        this.indexes = new HashIndexes(table, context, buckets.files());
    }

    @Override
    void hold(PartitionedRows rows) {
        int[] mine = new int[rows.size()];
        int[] hashes = new int[rows.size()];
        int[] partitions = new int[rows.size()];
        int count = 0;
        for (int row = 0; row < rows.size(); row++) {
            int hash = key.of(rows.block(), row).hashCode();
            if (isMine(rows.partition(row), hash)) {
                assigner(rows, rows.partitionOfRow()[row]).expect(hash);
                mine[count] = row;
                hashes[count] = hash;
                partitions[count++] = rows.partitionOfRow()[row];
            }
        }
        if (count > 0) {
            Block copy = new Block(table.rowType());
            copy.take(Block.byColumn(List.of(rows.block())), mine, 0, count);
            held.add(new Held(
                    new PartitionedRows(copy, Arrays.copyOf(partitions, count), rows.partitions()),
                    Arrays.copyOf(hashes, count)));
            memory += copy.memory() + (long) BYTES_FOR_EACH_ROW * count;
        }
    }

    @Override
    long memory() {
        return memory;
    }

    @Override
    void passOn() throws IOException {
        for (HashAssigner assigner : assigners) {
            if (assigner != null) {
                assigner.lookUp();
            }
        }
        int[] bucketOfRow = new int[BlockLoader.MAX_ROWS];
        for (Held next = held.poll(); next != null; next = held.poll()) {
            PartitionedRows rows = next.rows();
            for (int row = 0; row < rows.size(); row++) {
                bucketOfRow[row] = assigner(rows, rows.partitionOfRow()[row]).assign(next.hashes()[row]);
            }
            buckets.add(rows, bucketOfRow);
            context.pulse().run();
        }
        for (HashAssigner assigner : assigners) {
            if (assigner != null) {
                assigner.save();
            }
        }
        assigners.clear();
        memory = 0;
    }

    @Override
    List<CommitMessage> ownFiles() {
        return indexes.changes();
    }

    private boolean isMine(BinaryRow partition, int hash) {
        int shards = context.shards();
        return shards == 1
                || BucketAssigner.computeAssigner(partition.hashCode(), hash, shards, shards) == context.shard();
    }

    private HashAssigner assigner(PartitionedRows rows, int partition) {
        while (assigners.size() <= partition) {
            assigners.add(null);
        }
        HashAssigner assigner = assigners.get(partition);
        if (assigner == null) {
            assigner = new HashAssigner(
                    table.coreOptions(), context, indexes, rows.partitions().apply(partition));
            assigners.set(partition, assigner);
            memory += BYTES_FOR_EACH_PARTITION;
        }
        return assigner;
    }
}
