package dev.inlet.paimon.catalog;

import dev.inlet.paimon.CatalogCommit;
import dev.inlet.table.TableName;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.fs.Path;
import org.apache.paimon.partition.PartitionStatistics;
import org.apache.paimon.schema.TableSchema;
import org.apache.paimon.utils.SnapshotManager;

/** Creates a snapshot's file under the registry's lock, which keeps out engines that check for the file and rename. */
@SuppressWarnings("serial") // It never leaves this process.
final class LockedCommit extends CatalogCommit {
    private final TableName name;
    private final Path location;
    private final TableSchema schema;
    private final Registry registry;

    LockedCommit(TableName name, Path location, TableSchema schema, Registry registry) {
        super(Definitions.identifier(name), null);
        this.name = name;
        this.location = location;
        this.schema = schema;
        this.registry = registry;
    }

    /** The gate stands inside the lock, so that the wait does not count against its deadline. */
    @Override
    protected boolean create(SnapshotManager snapshots, Proposal proposal, BooleanSupplier gate) {
        recordPartitions(proposal);
        return registry.locked(name, location, () -> {
            try {
                return super.create(snapshots, proposal, gate);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    /** Before the snapshot: an empty partition does no harm, while one that a crash had left out would hide rows. */
    private void recordPartitions(Proposal proposal) {
        if (schema.partitionKeys().isEmpty() || !new CoreOptions(schema.options()).partitionedTableInMetastore()) {
            return;
        }
        List<Map<String, String>> grown = proposal.partitions().stream()
                .filter(partition -> partition.fileCount() > 0)
                .map(PartitionStatistics::spec)
                .toList();
        if (!grown.isEmpty()) {
            registry.recordPartitions(name, grown);
        }
    }
}
