package dev.inlet.paimon.rewrite;

import dev.inlet.paimon.PreparedWork;
import dev.inlet.paimon.layout.BucketId;
import dev.inlet.port.CatalogTable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.io.DataIncrement;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.sink.CommitMessage;
import org.apache.paimon.types.RowKind;

/**
 * Brings an overwrite's files to the top level before they are committed. Readers of some tables skip level 0, and would
 * otherwise see neither the old rows nor the new until the next compaction.
 */
public final class Flattening implements Rewrite {
    private final FileStoreTable table;
    private final Supplier<PreparedWork> written;
    private final long firstSequence;
    private final SectionFiles files;

    /** {@code firstSequence} starts the range in which the files were written. */
    public Flattening(
            CatalogTable table, Supplier<PreparedWork> written, long firstSequence, long memoryBytes, Runnable pulse) {
        this.table = (FileStoreTable) table.paimon();
        this.written = written;
        this.firstSequence = firstSequence;
        this.files = new SectionFiles(table, 0, memoryBytes, pulse);
    }

    public static boolean isNeeded(CatalogTable table) {
        return !table.paimon().primaryKeys().isEmpty()
                && CoreOptions.fromMap(table.paimon().options()).needLookup();
    }

    /** A bucket's indexes stay as they are, and pass through as tasks with no input. */
    @Override
    public List<CommitMessage> plan() {
        Map<BucketId, List<CommitMessage>> buckets = written.get().messages().stream()
                .collect(Collectors.groupingBy(Sections::bucketOf, LinkedHashMap::new, Collectors.toList()));
        List<CommitMessage> tasks = new ArrayList<>();
        for (List<CommitMessage> messages : buckets.values()) {
            List<DataIncrement> increments =
                    messages.stream().map(Sections::incrementOf).toList();
            Sections.of(
                            table,
                            messages.get(0),
                            increments.stream()
                                    .flatMap(added -> added.newFiles().stream())
                                    .toList())
                    .forEach(tasks::add);
            increments.stream()
                    .filter(added -> !added.newIndexFiles().isEmpty())
                    .forEach(added -> tasks.add(
                            Sections.in(messages.get(0), DataIncrement.indexIncrement(added.newIndexFiles()))));
        }
        return tasks;
    }

    @Override
    public Done run(CommitMessage task) {
        List<DataFileMeta> inputs = Sections.inputsOf(task);
        if (inputs.isEmpty()) {
            return new Done(List.of(task), 0);
        }
        boolean merged = inputs.size() == 1 && inputs.get(0).deleteRowCount().equals(Optional.of(0L));
        List<DataFileMeta> result = merged ? inputs : files.guarded(() -> merge(task));
        return new Done(
                List.of(Sections.in(task, new DataIncrement(files.atTopLevel(result), List.of(), List.of()))), 0);
    }

    private List<DataFileMeta> merge(CommitMessage task) throws Exception {
        try (SectionFiles.Writer writer = files.writer(task.partition(), task.bucket(), firstSequence)) {
            files.read(task, files.newRead(), row -> {
                writer.add(row, RowKind.INSERT);
                return true;
            });
            return writer.finish().newFiles();
        }
    }
}
