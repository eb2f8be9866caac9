package dev.inlet.paimon;

import java.io.IOException;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.apache.paimon.Snapshot;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.catalog.SnapshotCommit;
import org.apache.paimon.partition.PartitionStatistics;
import org.apache.paimon.table.CatalogEnvironment;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.utils.SnapshotManager;
import org.jspecify.annotations.Nullable;

/**
 * How a table's catalog has a snapshot created: only if the gate opens, and only if its id is free. This one writes the
 * snapshot's file. A catalog that has more to say gives its tables a subclass as their environment.
 */
@SuppressWarnings("serial") // It never leaves this process.
public class CatalogCommit extends CatalogEnvironment {
    /** A snapshot whose manifests are written, with the changes that it makes to each partition. */
    public record Proposal(Snapshot snapshot, @Nullable String parentUuid, List<PartitionStatistics> partitions) {}

    protected CatalogCommit(@Nullable Identifier table, @Nullable String uuid) {
        super(table, uuid, null, null, null, null, false, false);
    }

    static CatalogCommit of(FileStoreTable table) {
        return table.catalogEnvironment() instanceof CatalogCommit own ? own : new CatalogCommit(null, null);
    }

    /** Whether this call created the snapshot. An {@link dev.inlet.port.Outage} leaves that unknown. */
    protected boolean create(SnapshotManager snapshots, Proposal proposal, BooleanSupplier gate) throws IOException {
        String json = proposal.snapshot().toJson();
        return gate.getAsBoolean()
                && snapshots
                        .fileIO()
                        .tryToWriteAtomic(
                                snapshots.snapshotPath(proposal.snapshot().id()), json);
    }

    /** Tells readers of a snapshot that has been created. They find it without this too. */
    protected void announce(SnapshotManager snapshots, long id) throws IOException {
        snapshots.commitLatestHint(id);
    }

    /** So that no commit by Paimon's own classes can go round the catalog. */
    @Override
    public SnapshotCommit snapshotCommit(SnapshotManager snapshots) {
        return new SnapshotCommit() {
            @Override
            public boolean commit(
                    @Nullable String parentUuid, Snapshot snapshot, String branch, List<PartitionStatistics> partitions)
                    throws IOException {
                boolean created = create(snapshots, new Proposal(snapshot, parentUuid, partitions), () -> true);
                if (created) {
                    announce(snapshots, snapshot.id());
                }
                return created;
            }

            @Override
            public void close() {}
        };
    }
}
