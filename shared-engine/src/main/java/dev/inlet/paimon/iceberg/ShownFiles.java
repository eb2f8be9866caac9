package dev.inlet.paimon.iceberg;

import dev.inlet.paimon.SnapshotFacts;
import dev.inlet.paimon.SnapshotMark;
import dev.inlet.paimon.Snapshots;
import dev.inlet.port.CatalogTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.manifest.FileKind;
import org.apache.paimon.manifest.ManifestEntry;
import org.apache.paimon.stats.SimpleStats;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.source.ScanMode;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.DataTypeFamily;
import org.apache.paimon.types.RowType;
import org.apache.paimon.utils.FileStorePathFactory;

/**
 * The files of a snapshot that need no merging: all those of an append table, and of a primary-key table the oldest
 * sorted run of each bucket, which is the bucket as its last full compaction left it.
 */
public final class ShownFiles {
    /** Past this many snapshots, reading the whole table's manifests is the shorter way. */
    private static final int MAX_DELTAS = 50;

    private final Snapshots snapshots;
    private final FileStoreTable table;
    private final FileStorePathFactory paths;
    private final Map<Long, RowType> schemas = new HashMap<>();

    public ShownFiles(CatalogTable table) {
        this.snapshots = new Snapshots(table);
        this.table = (FileStoreTable) table.paimon();
        this.paths = this.table.store().pathFactory();
        schemas.put(table.schemaId(), this.table.rowType());
    }

    public RowType columnsOf(long schemaId) {
        return schemas.computeIfAbsent(
                schemaId, id -> table.schemaManager().schema(id).logicalRowType());
    }

    /** Whether the table still has this very snapshot, and so its files. */
    public boolean keeps(SnapshotMark snapshot) {
        return snapshots.read(snapshot.id()).map(SnapshotFacts::mark).equals(Optional.of(snapshot));
    }

    /** The files gained after one snapshot up to another; empty unless all that happened is appends in the current schema. */
    public Optional<List<ShownFile>> appended(SnapshotMark after, long upTo) {
        if (!table.primaryKeys().isEmpty() || upTo - after.id() > MAX_DELTAS || !keeps(after)) {
            return Optional.empty();
        }
        List<ShownFile> files = new ArrayList<>();
        for (long id = after.id() + 1; id <= upTo; id++) {
            for (ManifestEntry entry : table.store()
                    .newScan()
                    .withKind(ScanMode.DELTA)
                    .withSnapshot(id)
                    .plan()
                    .files()) {
                if (entry.kind() != FileKind.ADD
                        || entry.file().schemaId() != table.schema().id()) {
                    return Optional.empty();
                }
                files.add(shown(entry));
            }
        }
        return Optional.of(files);
    }

    /** Hands over every shown file, and returns the folders of the buckets that have rows but none to show yet. */
    public Set<String> forEach(long snapshot, Consumer<ShownFile> action) {
        Iterator<ManifestEntry> entries =
                table.store().newScan().withSnapshot(snapshot).readFileIterator();
        if (table.primaryKeys().isEmpty()) {
            entries.forEachRemaining(entry -> action.accept(shown(entry)));
            return Set.of();
        }
        Map<String, List<ManifestEntry>> oldestRuns = new HashMap<>();
        entries.forEachRemaining(
                entry -> keepIfOldest(entry, oldestRuns.computeIfAbsent(folderOf(entry), folder -> new ArrayList<>())));
        Set<String> unmerged = new HashSet<>();
        oldestRuns.forEach((folder, run) -> {
            if (run.stream().allMatch(ShownFiles::isMerged)) {
                run.forEach(entry -> action.accept(shown(entry)));
            } else {
                unmerged.add(folder);
            }
        });
        return unmerged;
    }

    private static void keepIfOldest(ManifestEntry entry, List<ManifestEntry> run) {
        if (!run.isEmpty() && entry.level() > run.get(0).level()) {
            run.clear();
        }
        if (run.isEmpty() || entry.level() == run.get(0).level()) {
            run.add(entry);
        }
    }

    private static boolean isMerged(ManifestEntry entry) {
        return entry.level() > 0 && entry.file().deleteRowCount().orElse(0L) == 0;
    }

    private String folderOf(ManifestEntry entry) {
        return paths.bucketPath(entry.partition(), entry.bucket()).toString();
    }

    private ShownFile shown(ManifestEntry entry) {
        DataFileMeta file = entry.file();
        return new ShownFile(
                file.externalPath().orElseGet(() -> folderOf(entry) + "/" + file.fileName()),
                file.rowCount(),
                file.fileSize(),
                file.schemaId(),
                entry.partition(),
                () -> boundsOf(file));
    }

    private List<ShownFile.Bounds> boundsOf(DataFileMeta file) {
        RowType all = columnsOf(file.schemaId());
        List<DataField> columns = file.valueStatsCols() == null
                ? all.getFields()
                : file.valueStatsCols().stream().map(all::getField).toList();
        SimpleStats stats = file.valueStats();
        List<ShownFile.Bounds> bounds = new ArrayList<>();
        for (int i = 0; i < Math.min(columns.size(), stats.nullCounts().size()); i++) {
            DataField column = columns.get(i);
            if (!column.type().is(DataTypeFamily.CONSTRUCTED)) {
                InternalRow.FieldGetter value =
                        InternalRow.createFieldGetter(column.type().nullable(), i);
                bounds.add(new ShownFile.Bounds(
                        column,
                        stats.nullCounts().isNullAt(i)
                                ? null
                                : stats.nullCounts().getLong(i),
                        value.getFieldOrNull(stats.minValues()),
                        value.getFieldOrNull(stats.maxValues())));
            }
        }
        return bounds;
    }
}
