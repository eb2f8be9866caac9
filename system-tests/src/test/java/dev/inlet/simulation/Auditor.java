package dev.inlet.simulation;

import dev.inlet.ledger.Batch;
import dev.inlet.ledger.Commits;
import dev.inlet.ledger.Load;
import dev.inlet.ledger.RecordFormat;
import dev.inlet.port.Ledger;
import java.util.List;

/** Holds one table to the promises. It looks at each write as it takes effect, and only at what that has changed. */
final class Auditor {
    private final World world;
    private final SimulatedTable table;
    private final SnapshotAudit snapshots;
    private final LoadAudit loads;

    Auditor(World world, SimulatedTable table) {
        this.world = world;
        this.table = table;
        snapshots = new SnapshotAudit(world, table);
        loads = new LoadAudit(world, table, snapshots);
        String prefix = table.folder() + "snapshot/snapshot-";
        world.store.afterEachWrite(key -> {
            if (key.startsWith(prefix)) {
                check(() -> snapshots.created(Long.parseLong(key.substring(prefix.length()))));
            }
        });
        world.store.afterEachDelete(keys -> {
            if (keys.stream().anyMatch(key -> key.startsWith(table.folder()))) {
                check(snapshots::checkAllKept);
            }
        });
        world.ledger.afterEachTransaction(writes -> check(() -> applied(writes)));
    }

    /** For when the table has drained. */
    void closeBooks() {
        snapshots.checkAllRows();
        snapshots.checkAllShown();
        loads.checkAllAccountedFor();
    }

    private void applied(List<Ledger.Write> writes) {
        for (Ledger.Write write : writes) {
            if (write instanceof Ledger.Write.Put put && put.key().partition().equals(table.name.toString())) {
                String sort = put.key().sort();
                if (sort.startsWith("load#")) {
                    loads.recorded(decode(put, Load.class));
                } else if (sort.startsWith("batch#")) {
                    Batch batch = decode(put, Batch.class);
                    loads.recorded(
                            batch, snapshots.recorded(batch) && batch.change().isOwed());
                } else if (sort.startsWith("commits#")) {
                    snapshots.recorded(decode(put, Commits.class));
                }
            }
        }
    }

    private static <T> T decode(Ledger.Write.Put put, Class<T> type) {
        return RecordFormat.decode(put.item().body(), type, put.key().sort());
    }

    private void check(Runnable check) {
        try {
            check.run();
        } catch (AssertionError | RuntimeException failure) {
            world.scheduler.fail(failure);
        }
    }
}
