package dev.inlet.paimon.maintain;

import dev.inlet.paimon.StoreFileIO;
import dev.inlet.port.CatalogTable;
import dev.inlet.port.Outage;
import dev.inlet.port.SideBySide;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.paimon.Snapshot;
import org.apache.paimon.fs.Path;
import org.apache.paimon.manifest.FileKind;
import org.apache.paimon.manifest.ManifestEntry;
import org.apache.paimon.manifest.ManifestFileMeta;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.utils.FileStorePathFactory;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The files that may be of no more use once some snapshots have expired. What is missed here, cleaning finds. */
final class Leftovers {
    private static final Logger LOG = LoggerFactory.getLogger(Leftovers.class);

    private final StoreFileIO files;
    private final FileStorePathFactory paths;
    private final Manifests manifests;
    private final Map<String, Long> sizes = new ConcurrentHashMap<>();

    private Leftovers(CatalogTable table) {
        this.files = StoreFileIO.of(table);
        this.paths = ((FileStoreTable) table.paimon()).store().pathFactory();
        this.manifests = new Manifests(table);
    }

    /** Their keys, each with its size where the metadata gives one. */
    static Map<String, Long> of(CatalogTable table, List<Snapshot> expiring, Snapshot firstKept) {
        Leftovers leftovers = new Leftovers(table);
        SideBySide.forEach(
                Stream.concat(expiring.stream(), Stream.of(firstKept)).toList(), snapshot -> {
                    try {
                        leftovers.add(snapshot);
                    } catch (RuntimeException error) {
                        if (Outage.behind(error).isPresent()) {
                            throw error;
                        }
                        // Other engines delete a snapshot's files first, so one of theirs may be halfway through.
                        LOG.info("Left the files of snapshot {} of {} to cleaning", snapshot.id(), table.name());
                    }
                });
        return new TreeMap<>(leftovers.sizes);
    }

    private void add(Snapshot snapshot) {
        addList(snapshot.baseManifestList(), snapshot.baseManifestListSize());
        addList(snapshot.deltaManifestList(), snapshot.deltaManifestListSize()).stream()
                .filter(manifest -> manifest.numDeletedFiles() > 0)
                .forEach(manifest -> addEntries(manifest, FileKind.DELETE));
        if (snapshot.changelogManifestList() != null) {
            addList(snapshot.changelogManifestList(), snapshot.changelogManifestListSize())
                    .forEach(manifest -> addEntries(manifest, FileKind.ADD));
        }
        if (snapshot.statistics() != null) {
            add(paths.statsFileFactory().toPath(snapshot.statistics()), 0);
        }
        if (snapshot.indexManifest() != null && add(paths.toManifestFilePath(snapshot.indexManifest()), 0)) {
            manifests.indexes(snapshot.indexManifest()).stream()
                    .filter(entry -> entry.indexFile().externalPath() == null)
                    .forEach(entry -> add(
                            paths.indexFileFactory(entry.partition(), entry.bucket())
                                    .toPath(entry.indexFile()),
                            entry.indexFile().fileSize()));
        }
    }

    private List<ManifestFileMeta> addList(String name, @Nullable Long size) {
        add(paths.toManifestListPath(name), size == null ? 0 : size);
        List<ManifestFileMeta> listed = manifests.list(name, null);
        listed.forEach(manifest -> add(paths.toManifestFilePath(manifest.fileName()), manifest.fileSize()));
        return listed;
    }

    private void addEntries(ManifestFileMeta manifest, FileKind kind) {
        manifests.forEachEntry(manifest, entry -> {
            if (entry.kind() == kind && entry.externalPath() == null) {
                Path bucket = bucketOf(entry);
                add(new Path(bucket, entry.fileName()), entry.file().fileSize());
                entry.extraFiles().forEach(extra -> add(new Path(bucket, extra), 0));
            }
        });
    }

    private synchronized Path bucketOf(ManifestEntry entry) {
        return paths.bucketPath(entry.partition(), entry.bucket());
    }

    private boolean add(Path file, long size) {
        return sizes.put(files.key(file), size) == null;
    }
}
