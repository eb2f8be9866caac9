package dev.inlet.paimon.catalog;

import dev.inlet.table.TableName;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.paimon.fs.Path;

/** The part of a {@link FolderCatalog} that knows which tables there are, and where their folders lie. */
interface Registry {
    /** The folder of a table by this name, which may turn out to hold no schema. */
    Optional<Path> locate(TableName name);

    List<String> databases();

    List<String> tables(String database);

    /** Where a table of this name would go. Creates its database if need be. */
    Path placeFor(TableName name);

    /** Records the table as its latest schema file has it. This can be repeated. */
    default void record(TableName name) {}

    /** Records partitions, for a table that asks for that. This can be repeated. */
    default void recordPartitions(TableName name, List<Map<String, String>> partitions) {}

    /** False for an external table, whose files outlive it. */
    default boolean ownsFiles(TableName name) {
        return true;
    }

    default void forget(TableName name) {}

    /** Does the work under the lock that other engines take to change this table, if they take one. */
    default <T> T locked(TableName name, Path location, Supplier<T> work) {
        return work.get();
    }

    default void close() {}
}
