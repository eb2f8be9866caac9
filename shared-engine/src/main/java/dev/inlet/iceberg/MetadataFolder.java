package dev.inlet.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlet.paimon.maintain.TableFolder;
import dev.inlet.port.CatalogTable;
import dev.inlet.port.ObjectStore;
import dev.inlet.port.ObjectVersion;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.exceptions.NotFoundException;

/** A table's {@code metadata/} folder, laid out as Iceberg's path-based readers expect: numbered versions and a hint. */
final class MetadataFolder {
    /** Versions, and snapshots in a version. An engine that refreshes now and then still finds the one that it knows. */
    static final int KEPT = 100;

    static final String NAME = "metadata/";

    private static final Pattern VERSION = Pattern.compile("v(\\d{1,18})\\.metadata\\.json");

    private final ObjectStore store;
    private final StoreFiles files;
    private final String tableFolder;
    private final String folder;
    private final String hint;

    record Version(long number, TableMetadata metadata) {}

    MetadataFolder(CatalogTable table) {
        this.store = table.store();
        this.files = new StoreFiles(store);
        this.tableFolder = new TableFolder(table).key();
        this.folder = tableFolder + NAME;
        this.hint = folder + "version-hint.text";
    }

    StoreFiles files() {
        return files;
    }

    String tableLocation() {
        return files.location(tableFolder.substring(0, tableFolder.length() - 1));
    }

    String locationOf(String name) {
        return files.location(folder + name);
    }

    String locationOf(long version) {
        return files.location(keyOf(version));
    }

    /** By a listing, since the hint may lag. The names of manifests all sort before those of versions. */
    Optional<Version> latest() {
        long latest = 0;
        ObjectStore.Page page = null;
        do {
            page = store.list(folder, page == null ? folder + "v" : page.lastKey());
            for (ObjectVersion file : page.objects()) {
                latest = Math.max(latest, versionOf(file.key()));
            }
        } while (page.more());
        if (latest == 0) {
            return Optional.empty();
        }
        String json = new String(files.read(keyOf(latest)), UTF_8);
        return Optional.of(new Version(latest, TableMetadataParser.fromJson(locationOf(latest), json)));
    }

    /** False if a rival has made that version. */
    boolean create(Version version) {
        byte[] json = TableMetadataParser.toJson(version.metadata()).getBytes(UTF_8);
        boolean created = store.createIfAbsent(keyOf(version.number()), json);
        if (created && version.number() > KEPT) {
            store.delete(List.of(keyOf(version.number() - KEPT)));
        }
        return created;
    }

    /** False if a later version has come meanwhile, whose hint this one may have replaced. */
    boolean pointAt(long version) {
        String text = Long.toString(version);
        if (readHint().equals(text)) {
            return true;
        }
        store.put(hint, text.getBytes(UTF_8));
        return store.head(keyOf(version + 1)).isEmpty();
    }

    /** Deletes the files from before the cutoff that the latest version has no use for. */
    void deleteUnused(Version latest, Instant cutoff) {
        Set<String> used = new HashSet<>(Set.of(files.location(hint)));
        for (Snapshot snapshot : latest.metadata().snapshots()) {
            used.add(snapshot.manifestListLocation());
            snapshot.allManifests(files).forEach(manifest -> used.add(manifest.path()));
        }
        store.delete(store.walk(folder)
                .filter(file -> file.modifiedAt().isBefore(cutoff))
                .map(ObjectVersion::key)
                .filter(key -> key.endsWith(".avro")
                        ? !used.contains(files.location(key))
                        : versionOf(key) > 0 && versionOf(key) <= latest.number() - KEPT)
                .toList());
    }

    /** The latest version goes last, so that a deletion that was cut short is found and finished. */
    void deleteAll(Version latest) {
        String last = keyOf(latest.number());
        store.delete(store.walk(folder)
                .map(ObjectVersion::key)
                .filter(key -> !key.equals(last))
                .toList());
        store.delete(List.of(last));
    }

    private String readHint() {
        try {
            return new String(files.read(hint), UTF_8);
        } catch (NotFoundException none) {
            return "";
        }
    }

    private long versionOf(String key) {
        Matcher name = VERSION.matcher(key.substring(folder.length()));
        return name.matches() ? Long.parseLong(name.group(1)) : 0;
    }

    private String keyOf(long version) {
        return folder + "v" + version + ".metadata.json";
    }
}
