package dev.inlet.paimon.layout;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.index.BucketAssigner;
import org.apache.paimon.index.IndexFileMeta;
import org.apache.paimon.index.PartitionIndex;
import org.apache.paimon.utils.Int2ShortHashMap;
import org.apache.paimon.utils.IntArrayList;

/**
 * One round of one partition. Paimon's {@link PartitionIndex} chooses the buckets; it is told of the size of every
 * bucket, and of only those hashes that the round will ask for.
 */
final class HashAssigner {
    private final HashIndexes indexes;
    private final BinaryRow partition;
    private final IntPredicate isMyBucket;
    private final long targetRows;
    private final int maxBuckets;
    private final Int2ShortHashMap bucketOfHash = new Int2ShortHashMap();
    private final Map<Integer, IntArrayList> newHashes = new TreeMap<>();
    private Int2ShortHashMap expected = new Int2ShortHashMap();
    private PartitionIndex index;

    HashAssigner(CoreOptions options, PartContext context, HashIndexes indexes, BinaryRow partition) {
        this.indexes = indexes;
        this.partition = partition;
        this.isMyBucket = bucket -> BucketAssigner.isMyBucket(bucket, context.shards(), context.shard());
        this.targetRows = options.dynamicBucketTargetRowNum();
        this.maxBuckets = options.dynamicBucketMaxBuckets();
        this.index = new PartitionIndex(bucketOfHash, new HashMap<>(), targetRows);
    }

    void expect(int hash) {
        expected.put(hash, (short) 0);
    }

    /** Finds the buckets of the expected hashes that the table has. */
    void lookUp() throws IOException {
        Map<Integer, Long> sizes = new TreeMap<>();
        for (Map.Entry<Integer, IndexFileMeta> file : indexes.of(partition).entrySet()) {
            int bucket = file.getKey();
            if (isMyBucket.test(bucket)) {
                sizes.put(bucket, file.getValue().rowCount());
            }
            if (bucketOfHash.size() < expected.size()) {
                indexes.read(partition, bucket, hash -> {
                    if (expected.containsKey(hash)) {
                        bucketOfHash.put(hash, (short) bucket);
                    }
                });
            }
        }
        expected = new Int2ShortHashMap();
        index = new PartitionIndex(bucketOfHash, sizes, targetRows);
    }

    int assign(int hash) {
        int known = bucketOfHash.size();
        // The last argument would stop this partition's growth once any other had reached the limit.
        int bucket = index.assign(hash, isMyBucket, maxBuckets, 0);
        if (bucketOfHash.size() > known) {
            newHashes.computeIfAbsent(bucket, none -> new IntArrayList(16)).add(hash);
        }
        return bucket;
    }

    void save() throws IOException {
        for (Map.Entry<Integer, IntArrayList> added : newHashes.entrySet()) {
            indexes.extend(partition, added.getKey(), added.getValue());
        }
    }
}
