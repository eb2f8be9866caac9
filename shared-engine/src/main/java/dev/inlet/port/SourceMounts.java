package dev.inlet.port;

import dev.inlet.table.SourceFolder;
import java.io.InputStream;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * A host's store, with the folders that tables name in {@code inlet.source}. Their objects have keys such as {@code
 * s3://bucket/a.csv} and {@code /data/a.csv}, which no object of the host's has. They can be read and purged, and nothing else.
 */
public final class SourceMounts extends ForwardingStore {
    private final Function<String, ObjectStore> opener;
    private final Map<String, ObjectStore> stores = new ConcurrentHashMap<>();

    /** The opener is given {@code s3://bucket/} or {@code /}, and throws an {@link Outage} if this host cannot reach it. */
    public SourceMounts(ObjectStore own, Function<String, ObjectStore> opener) {
        super(own);
        this.opener = opener;
    }

    @Override
    public Optional<ObjectVersion> head(String key) {
        return mountOf(key)
                .map(mount -> mount.store().head(mount.inner(key)).map(mount::outer))
                .orElseGet(() -> super.head(key));
    }

    @Override
    public List<ObjectVersion> versions(String key) {
        return mountOf(key)
                .map(mount -> mount.outer(mount.store().versions(mount.inner(key))))
                .orElseGet(() -> super.versions(key));
    }

    @Override
    public InputStream read(String key, long offset, long length) {
        return mountOf(key)
                .map(mount -> mount.store().read(mount.inner(key), offset, length))
                .orElseGet(() -> super.read(key, offset, length));
    }

    @Override
    public InputStream read(ObjectVersion version, long offset, long length) {
        return mountOf(version.key())
                .map(mount -> mount.store().read(mount.inner(version), offset, length))
                .orElseGet(() -> super.read(version, offset, length));
    }

    @Override
    public Page list(String folder, String after) {
        return mountOf(folder)
                .map(mount -> {
                    Page page = mount.store().list(mount.inner(folder), after.isEmpty() ? "" : mount.inner(after));
                    return new Page(mount.outer(page.objects()), page.more());
                })
                .orElseGet(() -> super.list(folder, after));
    }

    @Override
    public Folder children(String folder) {
        return mountOf(folder)
                .map(mount -> {
                    Folder found = mount.store().children(mount.inner(folder));
                    return new Folder(
                            mount.outer(found.objects()),
                            found.folders().stream().map(mount.root()::concat).toList());
                })
                .orElseGet(() -> super.children(folder));
    }

    @Override
    public void purge(ObjectVersion version) {
        mountOf(version.key())
                .ifPresentOrElse(mount -> mount.store().purge(mount.inner(version)), () -> super.purge(version));
    }

    @Override
    public Upload upload(String key) {
        return super.upload(own(key));
    }

    @Override
    public void put(String key, byte[] content) {
        super.put(own(key), content);
    }

    @Override
    public boolean createIfAbsent(String key, byte[] content) {
        return super.createIfAbsent(own(key), content);
    }

    @Override
    public void delete(Collection<String> keys) {
        keys.forEach(SourceMounts::own);
        super.delete(keys);
    }

    private static String own(String key) {
        if (SourceFolder.isOutside(key)) {
            throw new IllegalArgumentException(key + " is not inlet's to change");
        }
        return key;
    }

    private Optional<Mount> mountOf(String key) {
        if (!SourceFolder.isOutside(key)) {
            return Optional.empty();
        }
        String root = key.substring(0, key.indexOf('/', key.startsWith("/") ? 0 : SourceFolder.S3.length()) + 1);
        return Optional.of(new Mount(root, stores.computeIfAbsent(root, opener)));
    }

    private record Mount(String root, ObjectStore store) {
        String inner(String key) {
            return key.substring(root.length());
        }

        ObjectVersion inner(ObjectVersion version) {
            return withKey(version, inner(version.key()));
        }

        ObjectVersion outer(ObjectVersion version) {
            return withKey(version, root + version.key());
        }

        List<ObjectVersion> outer(List<ObjectVersion> versions) {
            return versions.stream().map(this::outer).toList();
        }

        private static ObjectVersion withKey(ObjectVersion version, String key) {
            return new ObjectVersion(key, version.size(), version.modifiedAt(), version.tag(), version.versionId());
        }
    }
}
