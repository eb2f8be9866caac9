package dev.inlet.simulation;

import dev.inlet.port.CatalogTable;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.paimon.manifest.BucketEntry;
import org.apache.paimon.schema.SchemaChange;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.Table;
import org.apache.paimon.table.sink.BatchTableCommit;
import org.apache.paimon.table.sink.BatchTableWrite;
import org.apache.paimon.table.sink.BatchWriteBuilder;
import org.apache.paimon.types.DataTypes;

/** Paimon's own writer: it appends, compacts and adds columns. Each is one step, as under a lock that inlet takes too. */
final class OtherEngine implements Activity {
    private static final Map<String, String> SMALL = Map.of(
            "write-buffer-size",
            "256 kb",
            "page-size",
            "4 kb",
            "write-buffer-spillable",
            "false",
            "snapshot.num-retained.min",
            "1000");

    private interface Writing {
        void into(BatchTableWrite write) throws Exception;
    }

    private final World world;
    private int changes;

    OtherEngine(World world) {
        this.world = world;
    }

    @Override
    public void plan() {
        while (world.dice.chance(0.35)) {
            world.scheduler.after(world.busyMoment(), this::act);
        }
    }

    @Override
    public void meetStalled(Duration leaseOver) {
        if (world.dice.chance(0.15)) {
            world.scheduler.after(world.dice.upTo(leaseOver), this::act);
        }
    }

    private void act() {
        SimulatedTable table = world.anyTable();
        world.catalog.find(table.name).map(CatalogTable::paimon).ifPresent(paimon -> act(table, paimon));
    }

    private void act(SimulatedTable table, Table paimon) {
        changes++;
        // A row that it postponed would wait for a compaction that nobody asks for, and fail the statements.
        if (world.dice.chance(0.2) || table.buckets == BucketMode.POSTPONE) {
            world.trace.add("", "FOREIGN column in " + table.name);
            world.catalog.alter(table.name, List.of(SchemaChange.addColumn("c" + changes, DataTypes.STRING())));
        } else if (table.keyed && (table.buckets.isDynamic() || world.dice.chance(0.6))) {
            // A full compaction forgets deletes, after which an earlier update that came late would bring a row back.
            world.trace.add("", "FOREIGN compaction of " + table.name);
            commit(paimon, write -> {
                for (BucketEntry bucket :
                        ((FileStoreTable) paimon).newSnapshotReader().bucketEntries()) {
                    write.compact(bucket.partition(), bucket.bucket(), true);
                }
            });
        } else {
            // No order is promised between its updates and ours, so it has keys of its own.
            Row row = new Row(100 + changes, 0, 0, "+I", "n");
            world.trace.add("", "FOREIGN row in " + table.name);
            table.foreignRows.add(row);
            commit(paimon.copy(Map.of("write-only", "true")), write -> write.write(row.as(paimon.rowType())));
        }
    }

    private static void commit(Table paimon, Writing writing) {
        BatchWriteBuilder builder = paimon.copy(SMALL).newBatchWriteBuilder();
        try (BatchTableWrite write = builder.newWrite();
                BatchTableCommit commit = builder.newCommit()) {
            writing.into(write);
            commit.commit(write.prepareCommit());
        } catch (Exception e) {
            throw new AssertionError("Paimon's own writer failed", e);
        }
    }
}
