package dev.inlet.convert;

import dev.inlet.host.Host;
import dev.inlet.ledger.Batch;
import dev.inlet.ledger.Output;
import dev.inlet.ledger.Part;
import dev.inlet.ledger.Plan;
import dev.inlet.paimon.PreparedWork;
import dev.inlet.paimon.SnapshotMark;
import dev.inlet.paimon.layout.KeptKeys;
import dev.inlet.paimon.layout.PartContext;
import dev.inlet.paimon.layout.TableLayout;
import dev.inlet.paimon.rewrite.Overwrites;
import dev.inlet.port.CatalogTable;
import dev.inlet.port.ObjectGone;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.paimon.data.BinaryRow;
import org.jspecify.annotations.Nullable;

/** What an indexed layout asks of an attempt: a plan that shares out keys, and the index as its predecessors left it. */
record Shards(Host host, Attempt attempt, CatalogTable table) {

    /** The plan that must replace the batch's before a row is written, if there is one. */
    Optional<Plan> planInstead() {
        Batch batch = attempt.batch();
        Plan plan = batch.plan();
        TableLayout layout = TableLayout.of(table);
        int loads = batch.loads().size();
        if (!layout.indexed()) {
            return plan.sharding() == null ? Optional.empty() : Optional.of(Plan.whole(loads, batch.sequences()));
        }
        if (plan.sharding() != null) {
            return Optional.empty();
        }
        // Such parts would run side by side, and could give one key two buckets.
        if (plan.parts().size() > 1 || plan.reading() != null) {
            return Optional.of(Plan.loadByLoad(loads, batch.sequences()));
        }
        long bytes =
                batch.loads().stream().mapToLong(load -> load.source().size()).sum();
        int shards = (int) Math.min(
                layout.maxShards(host.settings().shards()),
                (bytes - 1) / host.settings().partBytes() + 1);
        return shards > 1 && attempt.part().outputs().isEmpty()
                ? Optional.of(Plan.sharded(loads, shards, batch.sequences()))
                : Optional.empty();
    }

    /** An overwrite replaces the keys of every partition that it writes to, so its index starts empty. */
    private boolean buildsOnStoredKeys() {
        return TableLayout.of(table).indexed()
                && !attempt.batch().change().effect().overwrites();
    }

    /**
     * The snapshot whose keys an output relies on, if any. The last output of an overwrite relies on those of the
     * partitions that it keeps, where keys may move between partitions.
     *
     * @throws dev.inlet.rows.BadInput if the overwrite brings one of those keys
     */
    @Nullable
    SnapshotMark basisOf(PreparedWork files, PartContext context, boolean last) {
        if (buildsOnStoredKeys()) {
            return context.basis();
        }
        if (!last || !Overwrites.keysCrossPartitions(table)) {
            return null;
        }
        PreparedWork all = PreparedWork.of(List.of(new PreparedWork(context.earlier()), files));
        SnapshotMark latest = PartContext.latest(table);
        Optional<List<BinaryRow>> replaced = attempt.batch().change().effect().replaced(table, all, latest::id);
        if (replaced.isEmpty()) {
            return null;
        }
        new KeptKeys(table, context, latest, replaced.get(), host.settings().writerBytes())
                .requireNoneIn(all.messages());
        return latest;
    }

    /** Empty if work that this attempt must build on has been deleted. */
    Optional<PartContext> context() {
        Batch batch = attempt.batch();
        boolean indexed = TableLayout.of(table).indexed();
        return (indexed ? earlierWork() : Optional.of(PreparedWork.of(List.of())))
                .map(earlier -> new PartContext(
                        batch.ticket(),
                        attempt.index(),
                        batch.plan().sharding() == null ? 1 : batch.parts().size(),
                        attempt.part().sequences().first(),
                        buildsOnStoredKeys() ? PartContext.latest(table) : SnapshotMark.NONE,
                        earlier.messages(),
                        attempt::keepAlive));
    }

    private Optional<PreparedWork> earlierWork() {
        Part part = attempt.part();
        List<PreparedWork> all = new ArrayList<>();
        try {
            for (Output output : part.outputs()) {
                if (output.messages() != null) {
                    all.add(new WorkArea(host.store(), table.name()).prepared(output.messages()));
                }
            }
        } catch (ObjectGone gone) {
            return Optional.empty();
        }
        // Looking costs a request for each file, so it waits until an attempt has failed.
        return Optional.of(PreparedWork.of(all)).filter(work -> part.tries().crashes() == 0 || isWhole(work));
    }

    private boolean isWhole(PreparedWork work) {
        for (String key : work.fileKeys(table)) {
            attempt.keepAlive();
            if (table.store().head(key).isEmpty()) {
                return false;
            }
        }
        return true;
    }
}
