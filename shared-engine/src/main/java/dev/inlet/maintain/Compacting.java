package dev.inlet.maintain;

import dev.inlet.commit.Compactions;
import dev.inlet.ledger.Change;
import dev.inlet.paimon.SnapshotPublisher;
import dev.inlet.paimon.maintain.CompactionPlan;
import dev.inlet.paimon.maintain.CompactionPlanner;
import dev.inlet.paimon.maintain.CompactionRules;
import dev.inlet.paimon.maintain.ManifestCount;
import dev.inlet.port.CatalogTable;
import java.util.Optional;

/** Starts a table's compaction, if Paimon's rules find anything to compact; else merges its manifests, if that pays. */
record Compacting(Turn turn, CatalogTable table) {
    void run(long latest, boolean fullAsked) {
        boolean full = fullAsked || new CompactionRules(table).feedsIceberg();
        turn.count(Report.Count.TASKS, 0);
        turn.count(Report.Count.MANIFESTS, 0);
        Optional<String> refusal = new CompactionRules(table).refusal();
        if (refusal.isPresent()) {
            turn.end(Report.State.SKIPPED, refusal.get());
        } else if (!turn.dryRun() && turn.ledger().compaction().isPresent()) {
            endAsBusy();
        } else if (latest > 0) {
            // The batch plans again, since another compaction may come and go before it is recorded.
            CompactionPlan plan = new CompactionPlanner(table, full, () -> {}).plan();
            if (plan.isEmpty()) {
                mergeManifests(plan.snapshot(), full);
            } else {
                start(plan, full);
            }
        }
    }

    private void start(CompactionPlan plan, boolean full) {
        if (!turn.dryRun()) {
            if (!new Compactions(turn.host(), turn.ledger())
                    .start(table.incarnation(), new Change.Compaction(full, null))) {
                endAsBusy();
                return;
            }
            turn.end(Report.State.STARTED, null);
        }
        turn.count(Report.Count.TASKS, plan.taskBytes().size());
        turn.countFiles(
                plan.files(),
                plan.taskBytes().stream().mapToLong(Long::longValue).sum());
    }

    /** A table that is too busy for this to win its race has its manifests merged by its commits. */
    private void mergeManifests(long snapshot, boolean full) {
        ManifestCount count = ManifestCount.of(table, snapshot);
        if (count.isWorthMerging(full)
                && (turn.dryRun()
                        || new UpkeepCommit(turn, table).after(snapshot, SnapshotPublisher::publishMergedManifests))) {
            turn.count(Report.Count.MANIFESTS, count.manifests());
        }
    }

    private void endAsBusy() {
        turn.end(Report.State.UNFINISHED, "An earlier compaction is still in flight.");
    }
}
