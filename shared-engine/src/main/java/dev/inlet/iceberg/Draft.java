package dev.inlet.iceberg;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongPredicate;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestReader;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotUpdate;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;

/** The next version of the metadata, while it is drawn up. Iceberg commits into it; only manifests reach the store. */
final class Draft implements TableOperations {
    private static final String PAIMON_SNAPSHOT = "paimon.snapshot-id";

    /** The data files are Paimon's, so no Iceberg engine may delete them. */
    private static final Map<String, String> PROPERTIES = Map.of(
            TableProperties.GC_ENABLED,
            "false",
            TableProperties.METADATA_PREVIOUS_VERSIONS_MAX,
            Integer.toString(MetadataFolder.KEPT - 1));

    private final MetadataFolder folder;
    private TableMetadata metadata;

    Draft(MetadataFolder folder, TableMetadata base) {
        this.folder = folder;
        this.metadata = base;
    }

    /** Iceberg's usual way to a new table would renumber the fields, and the data files have Paimon's numbers. */
    static Draft ofNewTable(MetadataFolder folder, Schema schema, PartitionSpec spec) {
        return new Draft(
                folder,
                TableMetadata.buildFromEmpty(2)
                        .assignUUID()
                        .setLocation(folder.tableLocation())
                        .setCurrentSchema(schema, schema.highestFieldId())
                        .setDefaultPartitionSpec(spec)
                        .setDefaultSortOrder(SortOrder.unsorted())
                        .setProperties(PROPERTIES)
                        .build());
    }

    void setSchema(Schema schema) {
        metadata = TableMetadata.buildFrom(metadata)
                .setCurrentSchema(schema, Math.max(metadata.lastColumnId(), schema.highestFieldId()))
                .build();
    }

    void setOrigin(Origin origin) {
        metadata = TableMetadata.buildFrom(metadata)
                .setProperties(origin.properties())
                .build();
    }

    /** The current snapshot's files, by path. */
    Map<String, DataFile> files() {
        Map<String, DataFile> files = new HashMap<>();
        Snapshot current = metadata.currentSnapshot();
        for (ManifestFile manifest : current == null ? List.<ManifestFile>of() : current.dataManifests(io())) {
            try (ManifestReader<DataFile> entries = ManifestFiles.read(manifest, io(), metadata.specsById())) {
                entries.forEach(file -> files.put(file.location(), file.copyWithoutStats()));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return files;
    }

    /** Adds one snapshot, if anything has changed. */
    void change(Collection<DataFile> removed, Collection<DataFile> added, long paimonSnapshot) {
        Table table = new BaseTable(this, folder.tableLocation(), report -> {});
        if (!removed.isEmpty()) {
            OverwriteFiles overwrite = table.newOverwrite();
            removed.forEach(overwrite::deleteFile);
            added.forEach(overwrite::addFile);
            commit(overwrite, paimonSnapshot);
        } else if (!added.isEmpty()) {
            AppendFiles append = table.newAppend();
            added.forEach(append::appendFile);
            commit(append, paimonSnapshot);
        }
    }

    private static void commit(SnapshotUpdate<?> update, long paimonSnapshot) {
        update.set(PAIMON_SNAPSHOT, Long.toString(paimonSnapshot));
        update.commit();
    }

    /** Forgets the snapshots that are too many, or whose Paimon snapshot has gone; never the current. False if none. */
    boolean expire(LongPredicate paimonKeeps) {
        List<Snapshot> newestFirst = metadata.snapshots().stream()
                .sorted(Comparator.comparingLong(Snapshot::sequenceNumber).reversed())
                .toList();
        int kept = Math.min(1, newestFirst.size());
        while (kept < Math.min(newestFirst.size(), MetadataFolder.KEPT)
                && paimonKeeps.test(
                        Long.parseLong(newestFirst.get(kept).summary().getOrDefault(PAIMON_SNAPSHOT, "0")))) {
            kept++;
        }
        if (kept < newestFirst.size()) {
            metadata = TableMetadata.buildFrom(metadata)
                    .removeSnapshots(newestFirst.subList(kept, newestFirst.size()))
                    .build();
        }
        return kept < newestFirst.size();
    }

    @Override
    public TableMetadata current() {
        return metadata;
    }

    @Override
    public TableMetadata refresh() {
        return metadata;
    }

    @Override
    public void commit(TableMetadata base, TableMetadata next) {
        metadata = next;
    }

    @Override
    public FileIO io() {
        return folder.files();
    }

    @Override
    public String metadataFileLocation(String name) {
        return folder.locationOf(name);
    }

    @Override
    public LocationProvider locationProvider() {
        return LocationProviders.locationsFor(metadata.location(), metadata.properties());
    }
}
