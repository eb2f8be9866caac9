package dev.inlet.ledger;

import dev.inlet.paimon.SnapshotMark;
import dev.inlet.table.TableName;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * inlet's line of commits in one incarnation of a table.
 *
 * @param user the commit user of its snapshots
 * @param last the latest snapshot that the ledger has accounted for
 */
public record Lineage(
        String incarnation,
        String user,
        long nextIntent,
        SnapshotMark last,
        @Nullable Instant lastLoadedAt,
        Backlog backlog) {
    private static final String USER_PREFIX = "inlet-loader-";

    public static Lineage startingAt(String incarnation, SnapshotMark snapshot) {
        return new Lineage(incarnation, USER_PREFIX + UUID.randomUUID(), 1, snapshot, null, Backlog.NONE);
    }

    /** One whose commit user tells the table's name, so that a rename is not taken for a lost ledger. */
    public static Lineage startingAt(TableName table, String incarnation, SnapshotMark snapshot) {
        return new Lineage(incarnation, USER_PREFIX + UUID.randomUUID() + "@" + table, 1, snapshot, null, Backlog.NONE);
    }

    /** Whether a lineage's commit user was that of the table under another name than this. */
    public static boolean isUserOfAnotherName(String commitUser, TableName table) {
        return commitUser.contains("@") && !commitUser.endsWith("@" + table);
    }

    /** Whether a commit user belongs to a lineage, of this ledger or another. */
    public static boolean isUser(String commitUser) {
        return commitUser.startsWith(USER_PREFIX);
    }

    /** The lineage once an intent has settled, with the time if it loaded anything. */
    public Lineage after(Intent intent, SnapshotMark snapshot, @Nullable Instant loadedAt) {
        return new Lineage(
                incarnation, user, intent.number() + 1, snapshot, loadedAt == null ? lastLoadedAt : loadedAt, backlog);
    }

    public Lineage resumedAt(SnapshotMark snapshot) {
        return new Lineage(incarnation, user, nextIntent, snapshot, lastLoadedAt, backlog);
    }

    public Lineage with(Backlog piled) {
        return new Lineage(incarnation, user, nextIntent, last, lastLoadedAt, piled);
    }
}
