package dev.inlet.paimon.maintain;

import dev.inlet.paimon.layout.TableLayout;
import dev.inlet.paimon.write.DataWriters;
import dev.inlet.port.CatalogTable;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.paimon.CoreOptions;

/** What a table's options say about when commit asks for a compaction. Asking reads nothing. */
public final class CompactionRules {
    /** More than Paimon's own writers allow: for them a compaction is no invocation and no commit of its own. */
    private static final int SORTED_RUNS = 20;

    private static final int SMALL_FILES = 50;

    private final CatalogTable table;
    private final CoreOptions options;

    public CompactionRules(CatalogTable table) {
        this.table = table;
        this.options = CoreOptions.fromMap(table.paimon().options());
    }

    /** Why inlet leaves this table's files as they are, if it does. */
    public Optional<String> refusal() {
        if (options.dataEvolutionEnabled() && options.deletionVectorsEnabled()) {
            return Optional.of("inlet does not compact a table with both data-evolution.enabled and"
                    + " deletion-vectors.enabled. Use Flink or Spark for that.");
        }
        return Stream.of("row-tracking.enabled", "clustering.incremental")
                .filter(option -> !options.dataEvolutionEnabled())
                .filter(option -> Boolean.parseBoolean(options.toMap().get(option)))
                .findFirst()
                .map(option -> "inlet does not compact a table with " + option + ". Use Flink or Spark for that.")
                .or(() -> DataWriters.refusal(table));
    }

    /** Whether a load's rows, or their changelog, show only after a compaction. */
    public boolean showsRowsLate() {
        return isKeyed() && (hidesNewFiles() || (asksForFull() && runsBeforeAsking() == 1));
    }

    /** Whether a file on level 0 of a real bucket, too, holds rows or changelog that do not show yet. */
    boolean hidesLevelZero() {
        return options.needLookup() || asksForFull();
    }

    /** How many sorted runs or small files a bucket may gain before commit asks. */
    public long runsBeforeAsking() {
        if (isKeyed() && hidesNewFiles()) {
            return 1;
        }
        if (asksForFull()) {
            return Objects.requireNonNullElse(options.fullCompactionDeltaCommits(), 1);
        }
        if (options.writeOnly() || refusal().isPresent()) {
            return Long.MAX_VALUE;
        }
        if (!isKeyed()) {
            return Math.max(SMALL_FILES, options.compactionMinFileNum());
        }
        boolean tuned = options.toMap().containsKey(CoreOptions.NUM_SORTED_RUNS_COMPACTION_TRIGGER.key())
                || options.toMap().containsKey(CoreOptions.NUM_SORTED_RUNS_STOP_TRIGGER.key());
        return tuned ? options.numSortedRunStopTrigger() : SORTED_RUNS;
    }

    public boolean asksForFull() {
        return isKeyed()
                && (!options.needLookup() || feedsIceberg())
                && (options.changelogProducer() == CoreOptions.ChangelogProducer.FULL_COMPACTION
                        || options.fullCompactionDeltaCommits() != null
                        || feedsIceberg());
    }

    /** Iceberg readers see what full compactions have made. Unless the table paces those itself, each load gets one. */
    public boolean feedsIceberg() {
        return isKeyed()
                && table.options().showsIceberg()
                && options.fullCompactionDeltaCommits() == null
                && options.optimizedCompactionInterval() == null;
    }

    private boolean hidesNewFiles() {
        return options.needLookup() || TableLayout.of(table).postpones();
    }

    private boolean isKeyed() {
        return !table.paimon().primaryKeys().isEmpty();
    }
}
