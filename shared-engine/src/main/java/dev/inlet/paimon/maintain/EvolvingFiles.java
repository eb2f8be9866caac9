package dev.inlet.paimon.maintain;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.paimon.append.dataevolution.DataEvolutionCompactCoordinator;
import org.apache.paimon.append.dataevolution.DataEvolutionCompactTask;
import org.apache.paimon.append.dataevolution.DataEvolutionNormalCompactTask;
import org.apache.paimon.format.blob.BlobFileFormat;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.sink.CommitMessage;
import org.apache.paimon.table.source.EndOfScanException;
import org.apache.paimon.types.RowType;

/**
 * Compacts an append table with data evolution, which every append table with BLOBs is. Its columns lie in separate
 * files that are joined by row id. So files with neighbouring ids are merged under those ids, and BLOB files stay.
 */
final class EvolvingFiles {
    /** For each row id at which BLOB files start, the ids of their columns. */
    private final NavigableMap<Long, Set<Integer>> blobColumns = new TreeMap<>();

    private EvolvingFiles(FileStoreTable table, long snapshot) {
        Map<Long, RowType> schemas = new HashMap<>();
        table.store()
                .newScan()
                .withSnapshot(snapshot)
                .dropStats()
                .readFileIterator()
                .forEachRemaining(entry -> {
                    DataFileMeta file = entry.file();
                    if (BlobFileFormat.isBlobFile(file.fileName())) {
                        int column = schemas.computeIfAbsent(
                                        file.schemaId(),
                                        id -> table.schemaManager().schema(id).logicalRowType())
                                .getField(
                                        Objects.requireNonNull(file.writeCols()).get(0))
                                .id();
                        blobColumns
                                .computeIfAbsent(file.nonNullFirstRowId(), id -> new HashSet<>())
                                .add(column);
                    }
                });
    }

    static Stream<CommitMessage> plan(FileStoreTable table, long snapshot) {
        DataEvolutionCompactCoordinator coordinator =
                new DataEvolutionCompactCoordinator(table, false, false, table.snapshot(snapshot));
        List<DataEvolutionCompactTask> tasks = new ArrayList<>();
        try {
            while (tasks.size() < CompactionPlanner.MAX_TASKS) {
                tasks.addAll(coordinator.plan());
            }
        } catch (EndOfScanException allSeen) {
            // Each round takes the next stretch of row ids, and this is how Paimon says that none is left.
        }
        if (tasks.isEmpty()) {
            return Stream.empty();
        }
        EvolvingFiles files = new EvolvingFiles(table, snapshot);
        return tasks.stream().flatMap(task -> files.alike(task.compactBefore()).stream()
                .filter(run -> run.size() > 1)
                .map(run -> CompactionPlan.task(task.partition(), 0, run)));
    }

    static CommitMessage run(FileStoreTable table, CommitMessage task) throws Exception {
        return new DataEvolutionNormalCompactTask(task.partition(), CompactionPlan.inputsOf(task))
                .doCompact(table, "inlet-compactor");
    }

    /**
     * Cuts the files into runs whose rows have BLOB files for the same columns. Paimon would merge rows from before a
     * BLOB column was added with later ones, and then fail every read of the result.
     */
    private List<List<DataFileMeta>> alike(List<DataFileMeta> byRowId) {
        List<List<DataFileMeta>> runs = new ArrayList<>();
        Set<Integer> last = null;
        for (DataFileMeta file : byRowId) {
            Set<Integer> columns = new HashSet<>();
            long first = file.nonNullFirstRowId();
            blobColumns.subMap(first, first + file.rowCount()).values().forEach(columns::addAll);
            if (!columns.equals(last)) {
                runs.add(new ArrayList<>());
            }
            runs.get(runs.size() - 1).add(file);
            last = columns;
        }
        return runs;
    }
}
