package dev.inlet.paimon.catalog;

import dev.inlet.paimon.CatalogCommit;
import dev.inlet.table.InvalidTable;
import dev.inlet.table.TableName;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.Snapshot;
import org.apache.paimon.rest.RESTApi;
import org.apache.paimon.rest.exceptions.NoSuchResourceException;
import org.apache.paimon.rest.responses.ErrorResponse;
import org.apache.paimon.table.Instant;
import org.apache.paimon.table.TableSnapshot;
import org.apache.paimon.table.source.TableQueryAuth;
import org.apache.paimon.utils.SnapshotLoader;
import org.apache.paimon.utils.SnapshotManager;

/** A REST catalog says which snapshot is the latest, and creates the next by a compare-and-swap on it and the table's id. */
@SuppressWarnings("serial") // It never leaves this process.
final class RestCommit extends CatalogCommit {
    private final TableName name;
    private final Server<RESTApi> server;

    RestCommit(TableName name, String id, Server<RESTApi> server) {
        super(Definitions.identifier(name), id);
        this.name = name;
        this.server = server;
    }

    @Override
    protected boolean create(SnapshotManager snapshots, Proposal proposal, BooleanSupplier gate) {
        return gate.getAsBoolean()
                && server.ask(
                        "commit to " + name,
                        api -> api.commitSnapshot(
                                identifier(),
                                uuid(),
                                proposal.parentUuid(),
                                proposal.snapshot(),
                                proposal.partitions()));
    }

    @Override
    protected void announce(SnapshotManager snapshots, long id) {}

    @Override
    public SnapshotLoader snapshotLoader() {
        return new SnapshotLoader() {
            @Override
            public Optional<Snapshot> load() {
                return server.ask("read the latest snapshot of " + name, RestCommit.this::latest);
            }

            @Override
            public void rollback(Instant instant) {
                throw new UnsupportedOperationException("inlet goes back only by a new snapshot");
            }

            /** A branch's snapshots are read from their files. */
            @Override
            @SuppressWarnings("NullAway") // Paimon takes null for no loader.
            public SnapshotLoader copyWithBranch(String branch) {
                return "main".equals(branch) ? this : null;
            }
        };
    }

    /** The server would have the client filter rows and mask columns. To read past that would show what it hides. */
    @Override
    public TableQueryAuth tableQueryAuth(CoreOptions options) {
        if (!options.queryAuthEnabled()) {
            return super.tableQueryAuth(options);
        }
        return columns -> {
            throw new InvalidTable(name + " has query-auth.enabled, and inlet does not apply a catalog's row filters"
                    + " and masks. Read it with another engine.");
        };
    }

    private Optional<Snapshot> latest(RESTApi api) {
        try {
            return Optional.ofNullable(api.loadSnapshot(identifier())).map(TableSnapshot::snapshot);
        } catch (NoSuchResourceException missing) {
            if (ErrorResponse.RESOURCE_TYPE_SNAPSHOT.equals(missing.resourceType())) {
                return Optional.empty();
            }
            throw missing;
        }
    }
}
