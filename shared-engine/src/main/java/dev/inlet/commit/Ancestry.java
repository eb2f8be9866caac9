package dev.inlet.commit;

import dev.inlet.ledger.Block;
import dev.inlet.ledger.Lineage;
import dev.inlet.paimon.SnapshotFacts;
import dev.inlet.paimon.SnapshotMark;
import dev.inlet.paimon.Snapshots;
import dev.inlet.table.TableName;
import java.util.Optional;

/** Checks, while no intent is open, that a table's history still continues the one that the ledger knows. */
public final class Ancestry {
    private Ancestry() {}

    /**
     * Why nothing may be committed on top of {@code latest}, if there is a reason.
     *
     * @param last the latest snapshot that the ledger has accounted for
     */
    static Optional<Block> breach(
            TableName table, SnapshotMark last, Optional<SnapshotFacts> latest, Snapshots snapshots) {
        if (latest.map(SnapshotFacts::mark).orElse(SnapshotMark.NONE).equals(last)) {
            return Optional.empty();
        }
        return unknownCommit(table, last, latest, snapshots).or(() -> rollback(last, snapshots));
    }

    /** Whether {@code last} is gone by another way than expiry. One read answers that while it is there. */
    public static Optional<Block> rollback(SnapshotMark last, Snapshots snapshots) {
        Optional<SnapshotFacts> found = snapshots.read(last.id());
        if (found.isPresent()) {
            return found.get().mark().equals(last)
                    ? Optional.empty()
                    : rolledBack(last, "another snapshot now has that id");
        }
        long latest = snapshots.latest().map(SnapshotFacts::id).orElse(0L);
        return latest < last.id() ? rolledBack(last, "it now ends at snapshot " + latest) : Optional.empty();
    }

    private static Optional<Block> unknownCommit(
            TableName table, SnapshotMark last, Optional<SnapshotFacts> latest, Snapshots snapshots) {
        for (Optional<SnapshotFacts> snapshot = latest;
                snapshot.isPresent() && snapshot.get().id() > last.id();
                snapshot = snapshots.read(snapshot.get().id() - 1)) {
            String user = snapshot.get().user();
            // Under its new name, a table starts a history of its own.
            boolean beforeRename = last.equals(SnapshotMark.NONE) && Lineage.isUserOfAnotherName(user, table);
            if (Lineage.isUser(user) && !beforeRename) {
                String detail = "the ledger was lost or restored: it does not know snapshot "
                        + snapshot.get().id() + ", which inlet committed at "
                        + snapshot.get().at();
                return Optional.of(new Block(Block.Kind.HISTORY_MISSING, detail));
            }
        }
        return Optional.empty();
    }

    private static Optional<Block> rolledBack(SnapshotMark last, String evidence) {
        String detail = "the table was rolled back: inlet committed snapshot " + last.id() + ", but " + evidence;
        return Optional.of(new Block(Block.Kind.ROLLED_BACK, detail));
    }
}
