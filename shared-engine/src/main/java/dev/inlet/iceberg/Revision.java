package dev.inlet.iceberg;

import dev.inlet.paimon.SnapshotMark;
import dev.inlet.paimon.iceberg.ShownFile;
import dev.inlet.paimon.iceberg.ShownFiles;
import dev.inlet.port.CatalogTable;
import dev.inlet.table.InvalidTable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.exceptions.NotFoundException;

/** Draws up the metadata for one Paimon snapshot, from the difference to whatever the last version shows. */
final class Revision {
    /** Iceberg holds the new files of a snapshot in memory, with their bounds. */
    private static final int MAX_NEW_FILES = 200_000;

    private final CatalogTable table;
    private final MetadataFolder folder;
    private final Origin origin;
    private final ShownFiles shown;
    private final FileEntries entries;

    Revision(CatalogTable table, MetadataFolder folder, Origin origin) {
        this.table = table;
        this.folder = folder;
        this.origin = origin;
        this.shown = new ShownFiles(table);
        this.entries = new FileEntries(table);
    }

    Draft afresh() {
        Draft draft =
                Draft.ofNewTable(folder, IcebergTypes.schema(table.paimon().rowType(), List.of()), entries.spec());
        compare(draft, SnapshotMark.NONE);
        draft.setOrigin(origin);
        return draft;
    }

    /** Empty if the base is to stand until a compaction has been done. One that has lost a manifest is not built on. */
    Optional<Draft> after(TableMetadata base, Origin before) {
        try {
            return building(base, before);
        } catch (NotFoundException lost) {
            return Optional.of(afresh());
        }
    }

    private Optional<Draft> building(TableMetadata base, Origin before) {
        Draft draft = new Draft(folder, base);
        Optional<List<ShownFile>> appended = before.schemaId() == origin.schemaId()
                ? shown.appended(before.snapshot(), origin.snapshot().id())
                : Optional.empty();
        if (appended.isPresent()) {
            draft.change(
                    List.of(),
                    appended.get().stream().map(entries::of).toList(),
                    origin.snapshot().id());
        } else if (!compare(draft, before.snapshot())) {
            return Optional.empty();
        }
        draft.setOrigin(origin);
        return Optional.of(draft);
    }

    private boolean compare(Draft draft, SnapshotMark before) {
        Map<String, DataFile> removed = draft.files();
        List<DataFile> added = new ArrayList<>();
        Set<Long> schemas = new HashSet<>();
        long snapshot = origin.snapshot().id();
        Set<String> unmerged = snapshot == 0
                ? Set.of()
                : shown.forEach(snapshot, file -> {
                    schemas.add(file.schemaId());
                    if (removed.remove(file.path()) == null) {
                        add(file, added);
                    }
                });
        // After an overwrite, a bucket would read as empty until it is compacted. Its old rows are the lesser evil.
        if (removed.keySet().stream().anyMatch(path -> unmerged.contains(path.substring(0, path.lastIndexOf('/'))))
                && shown.keeps(before)) {
            return false;
        }
        draft.setSchema(IcebergTypes.schema(
                table.paimon().rowType(), schemas.stream().map(shown::columnsOf).toList()));
        draft.change(removed.values(), added, snapshot);
        return true;
    }

    private void add(ShownFile file, List<DataFile> added) {
        if (added.size() == MAX_NEW_FILES) {
            throw new InvalidTable(table.name() + " has more than " + MAX_NEW_FILES + " data files that its Iceberg"
                    + " metadata lacks. Run \"inlet compact --full " + table.name() + "\" to make them fewer.");
        }
        added.add(entries.of(file));
    }
}
