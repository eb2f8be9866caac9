package dev.inlet.port;

import dev.inlet.table.InvalidTable;
import dev.inlet.table.TableName;
import java.util.List;

/** Where engines look Iceberg tables up by name: the Glue Data Catalog. Each call can be repeated. */
public interface IcebergRegistry {
    /** For a host that has none. */
    IcebergRegistry NONE = new IcebergRegistry() {
        @Override
        public void register(TableName name, Entry entry) {
            throw new InvalidTable(name + " is not in Glue, which this host cannot reach. Set inlet.iceberg to files.");
        }

        @Override
        public void unregister(TableName name, String location) {}
    };

    /**
     * One version of an Iceberg table.
     *
     * @param uuid Iceberg's identity of the table, within which versions only rise
     */
    record Entry(String location, String uuid, long version, String metadataFile, List<Column> columns) {}

    /** Its type is spelled as Hive does. */
    record Column(String name, String type) {}

    /**
     * Points the name at this version, unless it has a later one. It creates the database if need be.
     *
     * @throws InvalidTable if the name belongs to another table
     */
    void register(TableName name, Entry entry);

    /** Removes the name, if inlet has registered it for the table at this location. */
    void unregister(TableName name, String location);
}
