package dev.inlet.paimon.change;

import dev.inlet.port.CatalogTable;
import java.util.Optional;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.table.BucketMode;
import org.apache.paimon.table.FileStoreTable;

/** Whether a table keeps what a type of stream needs. Asking reads nothing. */
public record Fitness(CatalogTable table, StreamType type) {
    /** Why the stream would be wrong, and what to do about it. */
    public Optional<String> refusal() {
        if (!(table.paimon() instanceof FileStoreTable paimon)) {
            return Optional.of("it is not a Paimon table with snapshots.");
        }
        CoreOptions options = paimon.coreOptions();
        if (options.pkClusteringOverride()) {
            return Optional.of(
                    "with pk-clustering-override its files are not sorted by key. Use a table without that option.");
        }
        if (options.isChainTable()) {
            return Optional.of(
                    "with chain-table.enabled some of its rows lie in other branches. Use a table without that option.");
        }
        if (options.recordLevelExpireTime() != null && type != StreamType.APPEND_ONLY) {
            return Optional.of("with record-level.expire-time its compactions delete rows and keep no trace of them."
                    + " Use partition.expiration-time instead, or the type append-only.");
        }
        return Optional.empty();
    }

    /** What the stream cannot show of this table, and which option would keep it. */
    public Optional<String> shortfall() {
        if (type == StreamType.MIN_DELTA
                || !(table.paimon() instanceof FileStoreTable paimon)
                || paimon.primaryKeys().isEmpty()) {
            return Optional.empty();
        }
        if (paimon.bucketMode() == BucketMode.POSTPONE_MODE) {
            return Optional.of("Changes to one key of " + table.name() + " between two compactions show as one."
                    + " A fixed number of buckets with changelog-producer: input keeps each.");
        }
        return paimon.coreOptions().changelogProducer() == CoreOptions.ChangelogProducer.INPUT
                ? Optional.empty()
                : Optional.of("Changes to one key of " + table.name() + " within one snapshot show as one. The table"
                        + " option changelog-producer: input keeps each.");
    }
}
