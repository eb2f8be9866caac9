package dev.inlet.simulation;

import java.util.List;
import java.util.Map;
import org.apache.paimon.schema.Schema;

/** The layouts that a simulated table may have. */
enum BucketMode {
    UNAWARE,
    FIXED_APPEND,
    FIXED,
    HASH_DYNAMIC,
    KEY_DYNAMIC,
    POSTPONE;

    static BucketMode random(Dice dice, boolean keyed) {
        return dice.oneOf(
                keyed
                        ? List.of(FIXED, FIXED, HASH_DYNAMIC, KEY_DYNAMIC, POSTPONE)
                        : List.of(UNAWARE, UNAWARE, UNAWARE, FIXED_APPEND));
    }

    /** Paimon allows such a table one writer. */
    boolean isDynamic() {
        return this == HASH_DYNAMIC || this == KEY_DYNAMIC;
    }

    /** Dynamic buckets are tiny, so that a forgotten key lands in another. A key's place in its files changes its partition. */
    void shape(Schema.Builder schema, Dice dice) {
        String count = dice.chance(0.3) ? "2" : "1";
        schema.options(
                switch (this) {
                    case UNAWARE -> Map.of();
                    case FIXED_APPEND -> Map.of("bucket", "2", "bucket-key", "k");
                    case FIXED -> Map.of("bucket", count);
                    case HASH_DYNAMIC, KEY_DYNAMIC -> Map.of("dynamic-bucket.target-row-num", "2");
                    case POSTPONE -> Map.of("bucket", "-2", "postpone.default-bucket-num", count);
                });
        if (this == KEY_DYNAMIC) {
            schema.partitionKeys("place");
        }
    }
}
