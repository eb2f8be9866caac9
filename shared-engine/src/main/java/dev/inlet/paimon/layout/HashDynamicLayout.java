package dev.inlet.paimon.layout;

import java.util.Objects;
import java.util.stream.Stream;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.table.FileStoreTable;

/** Buckets that are added as keys arrive, each with an index of its keys' hashes. */
record HashDynamicLayout(FileStoreTable table) implements TableLayout {
    @Override
    public boolean ordered() {
        return true;
    }

    @Override
    public boolean indexed() {
        return true;
    }

    /** Each shard needs a bucket of its own for new keys, so the options that limit buckets limit shards too. */
    @Override
    public int maxShards(int afforded) {
        CoreOptions options = table.coreOptions();
        return Stream.of(
                        options.dynamicBucketMaxBuckets(),
                        options.dynamicBucketInitialBuckets(),
                        options.dynamicBucketAssignerParallelism())
                .filter(Objects::nonNull)
                .filter(limit -> limit > 0)
                .reduce(afforded, Math::min);
    }

    @Override
    public Routing routing(PartContext context, Buckets buckets) {
        return new HashRouting(table, context, buckets);
    }
}
