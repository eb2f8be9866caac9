package dev.inlet.maintain;

import dev.inlet.convert.WorkArea;
import dev.inlet.ledger.Batch;
import dev.inlet.ledger.Output;
import dev.inlet.ledger.Stored;
import dev.inlet.paimon.maintain.NeededFiles;
import dev.inlet.paimon.maintain.TableFolder;
import dev.inlet.port.CatalogTable;
import dev.inlet.port.ObjectGone;
import dev.inlet.port.ObjectStore;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Deletes the files of a table that nothing needs. It reads the ledger first and the snapshots second. */
record Cleaning(Turn turn, Duration olderThan) {
    /** The store's clock stamps the files, and a function's clock the batches. */
    private static final Duration CLOCK_MARGIN = Duration.ofHours(1);

    /** Orphans are gathered before any is deleted, so that a listing that fails deletes nothing. This bounds them. */
    private static final int MAX_GATHERED = 100_000;

    /** The table may be missing, and still have uploads and work. */
    void run(Optional<CatalogTable> table, Optional<Instant> lastPass) {
        turn.count(Report.Count.STAGED_FILES, 0);
        turn.count(Report.Count.LEDGER_ITEMS, 0);
        Instant cutoff = turn.now().minus(olderThan);
        List<Batch> batches = turn.ledger().batches().all().map(Stored::value).toList();
        for (Batch batch : batches) {
            cutoff = Collections.min(List.of(cutoff, batch.claimedAt().minus(CLOCK_MARGIN)));
        }
        Map<String, Long> orphans = new LinkedHashMap<>();
        if (table.isPresent() && !gather(table.get(), batches, cutoff, orphans)) {
            turn.delete(table.get().store(), orphans);
            return;
        }
        Map<String, Long> spent = new SpentWork(turn).find(batches, cutoff);
        table.ifPresent(found -> turn.delete(found.store(), orphans));
        turn.delete(turn.host().store(), spent);
        table.ifPresent(new SpentWork(turn)::purgeStaged);
        new SpentWork(turn).trimDuplicates(lastPass);
    }

    /** False if time ran out. */
    private boolean gather(CatalogTable table, List<Batch> batches, Instant cutoff, Map<String, Long> orphans) {
        List<String> prepared = preparedFiles(table, batches);
        NeededFiles needed = NeededFiles.of(table);
        needed.addPrepared(prepared);
        TableFolder folder = new TableFolder(table);
        ObjectStore.Page page;
        do {
            page = table.store().list(folder.key(), turn.resumeAfter());
            page.objects().stream()
                    .filter(file -> file.modifiedAt().isBefore(cutoff))
                    .filter(file -> !needed.contains(file.key()) && folder.isDisposable(file.key()))
                    .forEach(file -> orphans.put(file.key(), file.size()));
            if (orphans.size() >= MAX_GATHERED) {
                turn.delete(table.store(), orphans);
                orphans.clear();
            }
            if (!page.objects().isEmpty()) {
                turn.resumeAfter(page.lastKey());
            }
        } while (page.more() && turn.goesOn());
        return !page.more();
    }

    /** The cutoff protects these already, unless their times are wrong, as after a copy or with a clock that is far off. */
    private List<String> preparedFiles(CatalogTable table, List<Batch> batches) {
        WorkArea area = new WorkArea(turn.host().store(), table.name());
        List<String> keys = new ArrayList<>();
        batches.stream()
                .filter(batch -> table.incarnation().equals(batch.incarnation()))
                .flatMap(batch -> batch.outputs().stream())
                .map(Output::messages)
                .filter(Objects::nonNull)
                .forEach(messages -> {
                    try {
                        keys.addAll(area.prepared(messages).fileKeys(table));
                    } catch (ObjectGone settled) {
                        // The snapshots, which are read after this, name its files.
                    }
                });
        return keys;
    }
}
