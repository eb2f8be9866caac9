package dev.inlet.port;

import dev.inlet.table.InletOptions;
import dev.inlet.table.InvalidTable;
import dev.inlet.table.TableName;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.schema.SchemaChange;

/** The tables that exist. Other engines may change them at any time. Safe for many threads. */
public interface Catalog {
    /** The table as it is now, never from a stale cache. */
    Optional<CatalogTable> find(TableName name);

    /** The tables, by name. One that is denied or broken may be among them; a database that is, is left out. */
    List<TableName> list();

    /** As {@link #list()}, and says why each database was left out. */
    default List<TableName> list(Consumer<Outage> passedOver) {
        return list();
    }

    /** The options that a new table gets unless its schema sets them. */
    default Map<String, String> tableDefaults() {
        return Map.of();
    }

    /**
     * Creates the table, and its database if need be. False if the table exists.
     *
     * @throws dev.inlet.table.InvalidTable if Paimon refuses the schema
     */
    boolean create(TableName name, Schema schema);

    /**
     * Applies the changes as one new schema.
     *
     * @throws dev.inlet.table.InvalidTable if Paimon refuses them
     */
    void alter(TableName name, List<SchemaChange> changes);

    /**
     * Applies the changes only to the schema that they were worked out for. False if the table has another by now. This
     * default looks first and then alters; a catalog that cannot do better gives loads no type that may widen.
     *
     * @throws dev.inlet.table.InvalidTable if Paimon refuses them
     */
    default boolean alterIfUnchanged(CatalogTable seen, List<SchemaChange> changes) {
        try {
            if (!isUnchanged(seen)) {
                return false;
            }
            alter(seen.name(), changes);
            return true;
        } catch (InvalidTable refusal) {
            if (isUnchanged(seen)) {
                throw refusal;
            }
            return false;
        }
    }

    default boolean isUnchanged(CatalogTable seen) {
        return find(seen.name())
                .filter(now -> now.incarnation().equals(seen.incarnation()) && now.schemaId() == seen.schemaId())
                .isPresent();
    }

    /** The options by which files are fitted to the table: its own, and the names that its columns had before. */
    default InletOptions optionsForLoads(CatalogTable table) {
        return table.options();
    }

    /** Drops the table with its files. False if there is none. */
    boolean drop(TableName name);

    /** The requests for files of tables that have a cache, by endpoint, since this was last asked. */
    default Map<String, Long> takeRequestCounts() {
        return Map.of();
    }

    /** Gives up connections. */
    default void close() {}
}
