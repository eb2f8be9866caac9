package dev.inlet.hdfs;

import dev.inlet.port.ObjectGone;
import dev.inlet.port.ObjectStore;
import dev.inlet.port.ObjectVersion;
import dev.inlet.port.Outage;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;

/** An object store whose keys are the paths of files in one HDFS. A rename there is atomic, and has one winner. */
public final class HdfsStore implements ObjectStore {
    private static final int PAGE_OBJECTS = 10_000;

    private final Hdfs hdfs;
    private final int pageObjects;

    /**
     * Reaches the name node at the first call.
     *
     * @param root such as {@code hdfs://host:8020/}, or {@code hdfs:/} for the configuration's default
     * @param options Paimon's: {@code hadoop-conf-dir}, and Hadoop's settings after {@code hadoop.}
     */
    public HdfsStore(String root, Map<String, String> options, Map<String, String> environment) {
        this(root, options, environment, PAGE_OBJECTS);
    }

    public HdfsStore(String root, Map<String, String> options, Map<String, String> environment, int pageObjects) {
        this.hdfs = new Hdfs(root, options, environment);
        this.pageObjects = pageObjects;
    }

    @Override
    public String root() {
        return hdfs.root();
    }

    @Override
    public Optional<ObjectVersion> head(String key) {
        return key.isEmpty() || key.endsWith("/")
                ? Optional.empty()
                : hdfs.status(key).filter(FileStatus::isFile).map(file -> Hdfs.versionOf(key, file));
    }

    @Override
    public List<ObjectVersion> versions(String key) {
        return head(key).stream().toList();
    }

    @Override
    public InputStream read(String key, long offset, long length) {
        return new HdfsRange(hdfs, key, offset, length);
    }

    /** An open file keeps to its blocks, so one look after opening it settles which version it is. */
    @Override
    public InputStream read(ObjectVersion version, long offset, long length) {
        HdfsRange range = new HdfsRange(hdfs, version.key(), offset, length);
        boolean pinned = false;
        try {
            pinned = isCurrent(version);
        } finally {
            if (!pinned) {
                range.close();
            }
        }
        if (!pinned) {
            throw new ObjectGone(version.key());
        }
        return range;
    }

    @Override
    public Upload upload(String key) {
        return new HdfsUpload(hdfs, key);
    }

    @Override
    public boolean createIfAbsent(String key, byte[] content) {
        try (HdfsUpload upload = new HdfsUpload(hdfs, key)) {
            upload.write(content, 0, content.length);
            return upload.completeIfAbsent();
        }
    }

    @Override
    public Page list(String folder, String after) {
        List<ObjectVersion> found = new ArrayList<>();
        collect(folder, after, pageObjects + 1, found);
        return new Page(found.subList(0, Math.min(pageObjects, found.size())), found.size() > pageObjects);
    }

    @Override
    public Folder children(String folder) {
        List<ObjectVersion> objects = new ArrayList<>();
        List<String> folders = new ArrayList<>();
        hdfs.entries(folder).forEach((key, entry) -> {
            if (entry.isFile()) {
                objects.add(Hdfs.versionOf(key, entry));
            } else if (mayHoldAnObject(key)) {
                folders.add(key);
            }
        });
        return new Folder(objects, folders);
    }

    @Override
    public void delete(Collection<String> keys) {
        keys.stream().filter(key -> head(key).isPresent()).forEach(hdfs::delete);
    }

    /** HDFS cannot delete on a condition. That matters only for staged files, which never lie here. */
    @Override
    public void purge(ObjectVersion version) {
        if (isCurrent(version)) {
            hdfs.delete(version.key());
        }
    }

    private boolean isCurrent(ObjectVersion version) {
        return head(version.key())
                .filter(now -> now.tag().equals(version.tag()))
                .isPresent();
    }

    /** A folder that we may not look into must not hide those beside it. */
    private boolean mayHoldAnObject(String folder) {
        List<ObjectVersion> found = new ArrayList<>();
        try {
            collect(folder, "", 1, found);
        } catch (Outage denied) {
            return true;
        }
        return !found.isEmpty();
    }

    private void collect(String folder, String after, int limit, List<ObjectVersion> found) {
        for (Map.Entry<String, FileStatus> entry : hdfs.entries(folder).entrySet()) {
            String key = entry.getKey();
            boolean isLater = Hdfs.KEY_ORDER.compare(key, after) > 0;
            if (found.size() >= limit) {
                return;
            } else if (entry.getValue().isDirectory() && (isLater || after.startsWith(key))) {
                collect(key, after, limit, found);
            } else if (entry.getValue().isFile() && isLater) {
                found.add(Hdfs.versionOf(key, entry.getValue()));
            }
        }
    }
}
