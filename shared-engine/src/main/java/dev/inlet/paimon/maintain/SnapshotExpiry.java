package dev.inlet.paimon.maintain;

import dev.inlet.paimon.StoreFileIO;
import dev.inlet.port.CatalogTable;
import dev.inlet.port.ObjectStore;
import dev.inlet.port.SideBySide;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.paimon.Changelog;
import org.apache.paimon.Snapshot;
import org.apache.paimon.options.ExpireConfig;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.utils.HintFileUtils;

/**
 * Expires snapshots by a table's options. Paimon's own expiry deletes the files first, which leaves broken snapshots if it
 * is killed, and takes no account of branches. Here the snapshots go first, and then the files that nothing else names.
 */
public final class SnapshotExpiry {
    /** Or a stalled publisher, whose check found an id free, could create it again after it has been used and expired. */
    public static final Duration MIN_AGE = Duration.ofHours(1);

    private static final int PAGE_SNAPSHOTS = 2000;

    /** Snapshots that can expire together, and the one after them. */
    public static final class Page {
        private final List<Snapshot> snapshots;
        private final Snapshot firstKept;

        private Page(List<Snapshot> snapshots, Snapshot firstKept) {
            this.snapshots = snapshots;
            this.firstKept = firstKept;
        }

        public int size() {
            return snapshots.size();
        }

        public long firstKept() {
            return firstKept.id();
        }

        public boolean isFull() {
            return size() == PAGE_SNAPSHOTS;
        }
    }

    private final CatalogTable table;
    private final FileStoreTable paimon;
    private final TableFolder folder;
    private final ObjectStore store;
    private final ExpireConfig config;
    private final Instant now;
    private final long latest;

    /** Nothing from {@code latest} on expires. */
    public SnapshotExpiry(CatalogTable table, long latest, Instant now) {
        this.table = table;
        this.paimon = (FileStoreTable) table.paimon();
        this.folder = new TableFolder(table);
        this.store = StoreFileIO.of(table).store();
        this.config = paimon.coreOptions().expireConfig();
        this.now = now;
        this.latest = latest;
    }

    public long earliest() {
        return Objects.requireNonNullElse(paimon.snapshotManager().earliestSnapshotId(), latest);
    }

    public boolean consumersKeepSnapshots() {
        return !config.isConsumerChangelogOnly();
    }

    /** The next snapshots that are due, from {@code first} on and before {@code keepFrom}; empty if there are none. */
    public Optional<Page> page(long first, long keepFrom) {
        long end = Math.min(keepFrom, latest - Math.max(1, config.getSnapshotRetainMin()) + 1);
        List<Snapshot> line = new ArrayList<>();
        for (long id = first; first < end && id <= end && line.size() <= PAGE_SNAPSHOTS; id++) {
            Optional<Snapshot> next = folder.read(TableFolder.record(folder.key(), "snapshot", id));
            if (next.isPresent() && !line.isEmpty() && !isDue(line.get(line.size() - 1), next.get())) {
                break;
            }
            next.ifPresent(line::add);
        }
        return line.size() < 2
                ? Optional.empty()
                : Optional.of(new Page(line.subList(0, line.size() - 1), line.get(line.size() - 1)));
    }

    /** As in Paimon, a snapshot's retention counts from when it stopped being the latest. */
    private boolean isDue(Snapshot snapshot, Snapshot successor) {
        return isOlderThan(snapshot, MIN_AGE)
                && (latest - snapshot.id() >= config.getSnapshotRetainMax()
                        || isOlderThan(successor, config.getSnapshotTimeRetain()));
    }

    private boolean isOlderThan(Snapshot snapshot, Duration age) {
        return Duration.between(Instant.ofEpochMilli(snapshot.timeMillis()), now)
                        .compareTo(age)
                > 0;
    }

    /**
     * Expires a page, and returns the files that this frees, with their sizes, for the caller to delete.
     *
     * @param mayRemove asked when all is read and nothing is changed yet; if it says no, nothing will be
     * @throws UnreadableTable before anything is changed
     */
    public Map<String, Long> expire(Page page, BooleanSupplier mayRemove) {
        NeededFiles needed = new NeededFiles(table);
        Map<String, Long> freed;
        try {
            // The latest too, since a restore brings back files that a snapshot before it has deleted.
            needed.addHistory(
                    folder.key(), Stream.of(page.firstKept(), latest).distinct().toList());
            // Which files the long-lived changelogs still need takes reading them all, and that is left to cleaning.
            freed = config.isChangelogDecoupled()
                    ? new HashMap<>()
                    : Leftovers.of(table, page.snapshots, page.firstKept);
            if (!freed.isEmpty()) {
                needed.addTagsAndBranches();
                needed.addRestores(page.firstKept());
            }
        } catch (RuntimeException error) {
            throw UnreadableTable.because(error);
        }
        if (mayRemove.getAsBoolean()) {
            remove(page);
            // Whoever has just tagged one of them either is seen here, or sees that the snapshot has gone.
            needed.addTags(folder.key());
        }
        freed.keySet().removeIf(needed::contains);
        return freed;
    }

    /** Removes the changelogs that have outlived their snapshots and are due too. Cleaning takes their files. */
    public int expireChangelogs(long keepFrom, boolean dryRun) {
        List<Long> ids = folder.numbers(folder.key(), "changelog");
        List<String> due = ids.stream()
                .takeWhile(id -> id < keepFrom && latest - id >= config.getChangelogRetainMin() && isChangelogDue(id))
                .map(id -> TableFolder.record(folder.key(), "changelog", id))
                .toList();
        if (!due.isEmpty() && !dryRun) {
            store.delete(due);
            if (due.size() < ids.size()) {
                hint("changelog/EARLIEST", ids.get(due.size()));
            } else {
                store.delete(List.of(folder.key() + "changelog/EARLIEST", folder.key() + "changelog/LATEST"));
            }
        }
        return due.size();
    }

    private boolean isChangelogDue(long id) {
        return latest - id >= config.getChangelogRetainMax()
                || folder.read(TableFolder.record(folder.key(), "changelog", id)).stream()
                        .allMatch(changelog -> isOlderThan(changelog, config.getChangelogTimeRetain()));
    }

    private void remove(Page page) {
        // A reader believes a hint whose successor is missing, and committers that die or stall leave it behind.
        Long hinted = HintFileUtils.readHint(
                paimon.fileIO(), HintFileUtils.LATEST, paimon.snapshotManager().snapshotDirectory());
        if (hinted == null || hinted < page.firstKept()) {
            hint("snapshot/LATEST", latest);
        }
        if (config.isChangelogDecoupled()) {
            SideBySide.forEach(
                    page.snapshots,
                    snapshot -> store.put(
                            TableFolder.record(folder.key(), "changelog", snapshot.id()),
                            new Changelog(snapshot).toJson().getBytes(StandardCharsets.UTF_8)));
            hint("changelog/LATEST", page.snapshots.get(page.size() - 1).id());
        }
        store.delete(page.snapshots.stream()
                .map(snapshot -> TableFolder.record(folder.key(), "snapshot", snapshot.id()))
                .toList());
        hint("snapshot/EARLIEST", page.firstKept());
    }

    private void hint(String name, long id) {
        store.put(folder.key() + name, Long.toString(id).getBytes(StandardCharsets.UTF_8));
    }
}
