package dev.inlet.paimon.layout;

import dev.inlet.port.CatalogTable;
import java.util.Optional;
import org.apache.paimon.table.FileStoreTable;

/** What a table's bucket mode means for its writers. Asking reads nothing. */
public sealed interface TableLayout
        permits UnawareLayout, FixedLayout, HashDynamicLayout, KeyDynamicLayout, PostponeLayout {
    /** A table that is not Paimon's own has no buckets, and is refused when it is written. */
    static TableLayout of(CatalogTable table) {
        if (!(table.paimon() instanceof FileStoreTable paimon)) {
            return new UnawareLayout();
        }
        return switch (paimon.bucketMode()) {
            case BUCKET_UNAWARE -> new UnawareLayout();
            case HASH_FIXED -> new FixedLayout(table);
            case HASH_DYNAMIC -> new HashDynamicLayout(paimon);
            case KEY_DYNAMIC -> new KeyDynamicLayout(paimon);
            case POSTPONE_MODE -> new PostponeLayout();
        };
    }

    /** Whether batches must commit in ticket order. */
    boolean ordered();

    /**
     * Whether a row's bucket depends on all earlier work. Such a table has one batch in flight, and its input is shared
     * out by key, if at all, never by position.
     */
    default boolean indexed() {
        return false;
    }

    /** The most parts among which an indexed layout can share out keys, in a deployment that affords so many. */
    default int maxShards(int afforded) {
        return 1;
    }

    /** Whether rows are committed unsorted and outside the buckets, where readers do not look. */
    default boolean postpones() {
        return false;
    }

    /** The name by which Paimon's writer goes. */
    default String writerName(PartContext context) {
        return "inlet";
    }

    /** Why this table's buckets cannot be written correctly, and what to do about it. */
    default Optional<String> refusal() {
        return Optional.empty();
    }

    /** The routing of one writer. It calls storage only once it has rows. */
    Routing routing(PartContext context, Buckets buckets);
}
