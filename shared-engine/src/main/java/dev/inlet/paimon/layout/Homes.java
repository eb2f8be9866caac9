package dev.inlet.paimon.layout;

import dev.inlet.paimon.write.block.Dictionary;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.crosspartition.BucketAssigner;
import org.apache.paimon.data.BinaryRow;

/**
 * Numbers the partitions and the buckets in which keys live, and has Paimon's {@link BucketAssigner} choose one for a
 * new key. A bucket's size is taken from its manifest entries, which count a key that is not yet compacted more than once.
 */
final class Homes {
    private final StoredKeys stored;
    private final int targetRows;
    private final List<BinaryRow> partitions = new ArrayList<>();
    private final Map<BinaryRow, Integer> partitionNumbers = new HashMap<>();
    private final Dictionary.OfLongs homes = new Dictionary.OfLongs();

    /** This numbering for the partitions of the incoming rows, by their sender's. */
    private final List<Integer> incoming = new ArrayList<>();

    /** For each partition that the assigner has been told of, the buckets that were full by then. */
    private final Map<Integer, BitSet> full = new HashMap<>();

    private BucketAssigner assigner = new BucketAssigner();

    Homes(CoreOptions options, StoredKeys stored) {
        this.stored = stored;
        this.targetRows = (int) Math.min(Integer.MAX_VALUE, options.dynamicBucketTargetRowNum());
    }

    int partitionOf(PartitionedRows rows, int row) {
        int theirs = rows.partitionOfRow()[row];
        while (incoming.size() <= theirs) {
            incoming.add(number(rows.partitions().apply(incoming.size())));
        }
        return incoming.get(theirs);
    }

    int of(BucketId bucket) {
        return home(number(bucket.partition()), bucket.bucket());
    }

    int partition(int home) {
        return (int) (homes.values().values()[home] >>> Integer.SIZE);
    }

    int bucket(int home) {
        return (int) homes.values().values()[home];
    }

    BinaryRow values(int partition) {
        return partitions.get(partition);
    }

    /** Takes the sizes of the buckets from the stored files again. */
    void recount() {
        assigner = new BucketAssigner();
        full.clear();
    }

    int assign(int partition) {
        BitSet taken = full.computeIfAbsent(partition, this::count);
        return home(partition, assigner.assignBucket(values(partition), bucket -> !taken.get(bucket), targetRows));
    }

    void leave(int home) {
        BitSet taken = full.get(partition(home));
        if (taken != null && !taken.get(bucket(home))) {
            assigner.decrement(values(partition(home)), bucket(home));
        }
    }

    /** The assigner counts one row at a time, so it is spared the buckets that are full. */
    private BitSet count(int partition) {
        BitSet taken = new BitSet();
        BinaryRow values = values(partition);
        stored.sizes(values).forEach((bucket, rows) -> {
            taken.set(bucket, rows >= targetRows);
            for (long row = 0; rows < targetRows && row < rows; row++) {
                assigner.bootstrapBucket(values, bucket);
            }
        });
        return taken;
    }

    private int home(int partition, int bucket) {
        return homes.idOf((long) partition << Integer.SIZE | bucket);
    }

    private int number(BinaryRow partition) {
        return partitionNumbers.computeIfAbsent(partition, added -> {
            partitions.add(added);
            return partitions.size() - 1;
        });
    }
}
