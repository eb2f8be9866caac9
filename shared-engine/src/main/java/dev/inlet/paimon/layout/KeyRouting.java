package dev.inlet.paimon.layout;

import dev.inlet.paimon.write.block.Block;
import dev.inlet.paimon.write.block.Dictionary;
import dev.inlet.paimon.write.block.KeyProjection;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.CoreOptions.MergeEngine;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.types.RowKind;

/**
 * Routes the rows of a key-dynamic table, so that each key lives in one place. A row whose key lives in another
 * partition fares as the merge engine has it in Paimon: it moves the key, or is merged where the key is, or is dropped.
 */
final class KeyRouting extends RoundRouting {
    /** Its key's number and its partition's, and the key's home. */
    private static final int BYTES_FOR_EACH_ROW = 12;

    private static final int NOWHERE = -1;

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Held(PartitionedRows rows, int[] keys) {}

    private final FileStoreTable table;
    private final PartContext context;
    private final MergeEngine engine;
    private final boolean deleteEndsTheStay;
    private final KeyProjection key;
    private final StoredKeys stored;
    private final Homes homes;
    private final Deliveries deliveries;
    private final Queue<Held> held = new ArrayDeque<>();
    private Dictionary.OfBytes keys = new Dictionary.OfBytes();
    private long rowMemory;

    KeyRouting(FileStoreTable table, PartContext context, Buckets buckets) {
        super(buckets);
        CoreOptions options = table.coreOptions();
        this.table = table;
        this.context = context;
        this.engine = options.mergeEngine();
        this.deleteEndsTheStay = engine == MergeEngine.AGGREGATE
                ? options.aggregationRemoveRecordOnDelete()
                : engine == MergeEngine.PARTIAL_UPDATE
                        && options.toConfiguration().get(CoreOptions.PARTIAL_UPDATE_REMOVE_RECORD_ON_DELETE);
        this.key = new KeyProjection(table.rowType(), table.primaryKeys());
        this.stored = new StoredKeys(table, context);
        this.homes = new Homes(options, stored);
        this.deliveries = new Deliveries(table, homes, buckets);
    }

    @Override
    void hold(PartitionedRows rows) {
        int[] numbers = new int[rows.size()];
        Arrays.setAll(numbers, row -> keys.idOf(key.of(rows.block(), row)));
        if (rows.size() > 0) {
            Block copy = rows.block().copy();
            int[] partitions = Arrays.copyOf(rows.partitionOfRow(), rows.size());
            held.add(new Held(new PartitionedRows(copy, partitions, rows.partitions()), numbers));
            rowMemory += copy.memory() + (long) BYTES_FOR_EACH_ROW * rows.size();
        }
    }

    @Override
    long memory() {
        return held.isEmpty() ? 0 : rowMemory + keys.memory();
    }

    @Override
    void passOn() throws IOException {
        int[] homeOfKey = lookUp();
        keys = new Dictionary.OfBytes();
        for (Held next = held.poll(); next != null; next = held.poll()) {
            deliveries.from(next.rows().block());
            for (int row = 0; row < next.rows().size(); row++) {
                int number = next.keys()[row];
                homeOfKey[number] = deliver(next.rows(), row, homeOfKey[number]);
            }
            deliveries.flush();
            context.pulse().run();
        }
        rowMemory = 0;
    }

    private int[] lookUp() throws IOException {
        stored.include(buckets.closeFiles());
        homes.recount();
        int[] homeOfKey = new int[keys.values().size()];
        Arrays.fill(homeOfKey, NOWHERE);
        KeyRanges wanted = new KeyRanges(
                table, held.stream().map(each -> each.rows().block()).toList());
        stored.scan(wanted, bucket -> {
            int home = homes.of(bucket);
            return found -> {
                int number = keys.find(found);
                if (number >= 0) {
                    homeOfKey[number] = home;
                }
            };
        });
        return homeOfKey;
    }

    /** Returns the key's home after this row. */
    private int deliver(PartitionedRows rows, int row, int before) throws IOException {
        int partition = homes.partitionOf(rows, row);
        int home = before;
        if (home != NOWHERE && homes.partition(home) != partition) {
            if (engine == MergeEngine.FIRST_ROW) {
                return home;
            }
            if (engine == MergeEngine.DEDUPLICATE) {
                deliveries.add(row, RowKind.DELETE, home, true);
                homes.leave(home);
                home = NOWHERE;
            }
        }
        if (home == NOWHERE) {
            home = homes.assign(partition);
        }
        RowKind kind = rows.block().kind(row);
        deliveries.add(row, kind, home, homes.partition(home) != partition);
        // A later batch would not find the key, and where its next row goes must not depend on where batches end.
        return deleteEndsTheStay && kind == RowKind.DELETE ? NOWHERE : home;
    }
}
