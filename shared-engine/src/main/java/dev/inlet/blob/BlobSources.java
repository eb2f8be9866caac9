package dev.inlet.blob;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlet.admit.Feed;
import dev.inlet.paimon.blob.BlobTable;
import dev.inlet.paimon.blob.View;
import dev.inlet.port.CatalogTable;
import dev.inlet.port.ObjectStore;
import dev.inlet.table.AllowedSources;
import dev.inlet.table.BlobAddress;
import dev.inlet.table.TableName;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.paimon.data.BlobDescriptor;

/**
 * The guard between what a producer wrote and what our role can read. It lets an address through to the table's staging
 * folder or its source, a prefix that the table allows, or the BLOB files of a table that it allows. Whatever it refuses, or does not
 * find, is a {@link dev.inlet.decode.value.Misfit}. Safe for many threads.
 */
public final class BlobSources {
    /** S3's limit for a key. */
    static final int MAX_PATH_BYTES = 1024;

    private static final String FILE_SYSTEM_OPTION = "blob-descriptor.";

    private final Reach reach;
    private final BlobAddress staging;
    private final AllowedSources allowed;
    private final Map<String, String> fileSystem = new HashMap<>();
    private final Map<String, Optional<ObjectStore>> outside = new ConcurrentHashMap<>();
    private final Map<TableName, Optional<BlobTable>> tables = new ConcurrentHashMap<>();

    public BlobSources(Reach reach, CatalogTable table) {
        this.reach = reach;
        Feed feed = Feed.of(table);
        String scheme = feed.folder().startsWith("/") ? "file:" : "";
        this.staging = feed.isOutside()
                ? BlobAddress.parse(scheme + feed.folder()).orElseThrow()
                : addressOf(reach.home(), feed.folder());
        Map<String, String> options = table.paimon().options();
        this.allowed = AllowedSources.of(options);
        options.forEach((key, value) -> {
            if (key.startsWith(FILE_SYSTEM_OPTION)) {
                fileSystem.put(key.substring(FILE_SYSTEM_OPTION.length()), value);
            }
        });
    }

    /** The folder in which the keys of the table's files start, and so the relative paths in them. */
    BlobAddress staging() {
        return staging;
    }

    /** What a path means in the file with this key. This is the one place that decides it. */
    BlobAddress resolve(String file, String path) {
        if (path.getBytes(UTF_8).length > MAX_PATH_BYTES || path.chars().anyMatch(Character::isISOControl)) {
            throw PayloadFaults.notAPath(MAX_PATH_BYTES);
        }
        return (BlobAddress.isAbsolute(path)
                        ? BlobAddress.parse(path)
                        : staging.resolve(file.substring(0, file.lastIndexOf('/') + 1) + path))
                .orElseThrow(() -> PayloadFaults.notAllowed(path));
    }

    /** The whole object at an address, as it is now. */
    Payload find(BlobAddress address) {
        return lookUp(address).orElseThrow(() -> PayloadFaults.missing(address));
    }

    /** The same, but empty if an address that is allowed has no object. */
    Optional<Payload> lookUp(BlobAddress address) {
        if (address.below(staging).isPresent()) {
            return lookUp(storeOf(staging, address), staging, address);
        }
        for (BlobAddress folder : allowed.folders()) {
            if (address.below(folder).isPresent()) {
                return lookUp(storeOf(folder, address), folder, address);
            }
        }
        for (TableName name : allowed.tables()) {
            Optional<BlobTable> table =
                    table(name).filter(found -> address.path().endsWith(".blob"));
            Optional<BlobAddress> folder =
                    table.map(found -> addressOf(found.table().store(), found.folder()));
            if (folder.flatMap(address::below).isPresent()) {
                return lookUp(table.orElseThrow().table().store(), folder.get(), address);
            }
        }
        throw PayloadFaults.notAllowed(address.toString());
    }

    /** The range of an object that a descriptor names. A length of -1 means the rest. */
    static Payload range(Payload object, BlobAddress address, BlobDescriptor descriptor) {
        long offset = descriptor.offset();
        long length = descriptor.length() == -1 ? object.length() - offset : descriptor.length();
        if (offset < 0 || length < 0 || length > object.length() - offset) {
            throw PayloadFaults.outOfRange(address, offset, descriptor.length(), object.length());
        }
        return object.part(offset, length);
    }

    /** The table that has the BLOB which a view names. */
    BlobTable upstream(View view) {
        if (!allowed.tables().contains(view.table())) {
            throw PayloadFaults.viewNotAllowed(view);
        }
        return table(view.table())
                .filter(table -> table.has(view))
                .orElseThrow(() -> PayloadFaults.viewOfNothing(view));
    }

    /** The key of an address in the host's own store, if it lies there. */
    Optional<String> homeKeyOf(BlobAddress address) {
        return address.below(addressOf(reach.home(), ""));
    }

    private static Optional<Payload> lookUp(ObjectStore store, BlobAddress folder, BlobAddress address) {
        BlobAddress root = addressOf(store, "");
        String key = address.below(root).orElseThrow();
        String folderKey = folder.below(root).map(path -> path + "/").orElse("");
        return Optional.of(key)
                .filter(possible -> possible.getBytes(UTF_8).length <= MAX_PATH_BYTES)
                .flatMap(store::head)
                .filter(object -> store.staysWithin(folderKey, object))
                .map(object -> Payload.whole(store, object));
    }

    private ObjectStore storeOf(BlobAddress folder, BlobAddress address) {
        if (homeKeyOf(address).isPresent()) {
            return reach.home();
        }
        return outside.computeIfAbsent(folder.root(), root -> reach.outside().open(root, fileSystem))
                .orElseThrow(() -> PayloadFaults.unreachable(folder));
    }

    private Optional<BlobTable> table(TableName name) {
        return tables.computeIfAbsent(
                name, unknown -> reach.catalog().find(name).map(BlobTable::new));
    }

    private static BlobAddress addressOf(ObjectStore store, String key) {
        return BlobAddress.parse(store.root() + key).orElseThrow();
    }
}
