package dev.inlet.local;

import dev.inlet.admit.StagedKey;
import dev.inlet.port.ObjectGone;
import dev.inlet.port.ObjectStore;
import dev.inlet.port.ObjectVersion;
import dev.inlet.port.SideBySide;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * An object store whose keys are the paths of files under a folder. A key with an empty, {@code .} or {@code ..} segment
 * is refused by {@link IllegalArgumentException}. Other programs may add, change and remove files at any time.
 */
public final class FolderStore implements ObjectStore {
    /** Each page reads the names in its folder again, so pages are large. */
    private static final int PAGE_OBJECTS = 10_000;

    /** The depth of {@code staging/database/table}. */
    private static final int TABLE_DEPTH = 3;

    private static final Duration FORSAKEN_AFTER = Duration.ofDays(1);

    private final Path root;
    private final int pageObjects;

    public FolderStore(Path root) {
        this(root, PAGE_OBJECTS);
    }

    FolderStore(Path root, int pageObjects) {
        this.root = root.toAbsolutePath().normalize();
        this.pageObjects = pageObjects;
    }

    @Override
    public String root() {
        return "file:" + root + (root.getParent() == null ? "" : "/");
    }

    @Override
    public Optional<ObjectVersion> head(String key) {
        if (key.isEmpty() || key.endsWith("/")) {
            return Optional.empty();
        }
        return FileState.of(pathOf(key)).filter(FileState::isFile).map(state -> state.asVersionOf(key));
    }

    @Override
    public boolean staysWithin(String folder, ObjectVersion object) {
        Path path = pathOf(object.key());
        try {
            Path real = path.toRealPath();
            // The tag holds the inode, so a link that was turned between the two looks gains nothing.
            return real.startsWith(folderOf(folder).toRealPath())
                    && stateAt(real, object).isPresent();
        } catch (IOException e) {
            if (FileState.meansAbsent(path, e)) {
                return false;
            }
            throw FileState.outage("read", path, e);
        }
    }

    @Override
    public List<ObjectVersion> versions(String key) {
        return head(key).stream().toList();
    }

    @Override
    public InputStream read(String key, long offset, long length) {
        // Opening a named pipe would block for ever.
        if (head(key).isEmpty()) {
            throw new ObjectGone(key);
        }
        return FileRange.open(key, pathOf(key), offset, length, () -> true);
    }

    @Override
    public InputStream read(ObjectVersion version, long offset, long length) {
        Path path = pathOf(version.key());
        if (stateAt(path, version).isEmpty()) {
            throw new ObjectGone(version.key());
        }
        return FileRange.open(version.key(), path, offset, length, () -> stateAt(path, version)
                .isPresent());
    }

    @Override
    public Upload upload(String key) {
        return new FileUpload(pathOf(key));
    }

    @Override
    public boolean createIfAbsent(String key, byte[] content) {
        try (FileUpload upload = new FileUpload(pathOf(key))) {
            upload.write(content, 0, content.length);
            return upload.completeIfAbsent();
        }
    }

    @Override
    public Page list(String folder, String after) {
        FolderWalk walk = new FolderWalk(folder, folderOf(folder), after);
        List<ObjectVersion> objects = new ArrayList<>();
        Optional<ObjectVersion> next = walk.next();
        while (next.isPresent() && objects.size() < pageObjects) {
            objects.add(next.get());
            next = walk.next();
        }
        return new Page(objects, next.isPresent());
    }

    @Override
    public Folder children(String folder) {
        List<FolderWalk.Entry> entries = new ArrayList<>(FolderWalk.entriesOf(folder, folderOf(folder)));
        Collections.sort(entries);
        List<ObjectVersion> objects = new ArrayList<>();
        List<String> folders = new ArrayList<>();
        for (FolderWalk.Entry entry : entries) {
            FileState.of(entry.path).ifPresent(state -> {
                if (state.isFile()) {
                    objects.add(state.asVersionOf(entry.key));
                } else if (new FolderWalk(entry.key + "/", entry.path, "")
                        .next()
                        .isPresent()) {
                    folders.add(entry.key + "/");
                }
            });
        }
        return new Folder(objects, folders);
    }

    @Override
    public void delete(Collection<String> keys) {
        SideBySide.forEach(List.copyOf(keys), key -> {
            if (head(key).isPresent()) {
                Path path = pathOf(key);
                try {
                    Files.deleteIfExists(path);
                } catch (IOException e) {
                    throw FileState.outage("delete", path, e);
                }
                removeEmptyFoldersAbove(path);
            }
        });
    }

    /** Leaves the file's own folder in place, since a producer expects to find it. */
    @Override
    public void purge(ObjectVersion version) {
        Path path = pathOf(version.key());
        Optional<FileState> wanted = stateAt(path, version);
        if (wanted.isEmpty()) {
            return;
        }
        // No call deletes on a condition. So the file is taken aside first, and put back if a newer one slipped in.
        Path aside = FileUpload.hiddenBeside(path);
        try {
            Files.move(path, aside, StandardCopyOption.ATOMIC_MOVE);
            if (FileState.of(aside)
                    .filter(taken -> taken.isRenamed(wanted.get()))
                    .isEmpty()) {
                putBack(aside, path);
            }
            Files.delete(aside);
            if (version.key().startsWith(StagedKey.STAGING)) {
                removeForsakenFoldersBeside(path);
            }
        } catch (IOException e) {
            if (!FileState.meansAbsent(path, e)) {
                throw FileState.outage("delete", path, e);
            }
        }
    }

    /** A producer that starts a folder for each day leaves it empty once its files are purged, and never comes back. */
    private void removeForsakenFoldersBeside(Path file) {
        long cutoff = Instant.now().minus(FORSAKEN_AFTER).toEpochMilli();
        for (int depth = root.getNameCount() + TABLE_DEPTH; depth < file.getNameCount() - 1; depth++) {
            File[] entries =
                    root.getRoot().resolve(file.subpath(0, depth)).toFile().listFiles();
            for (File entry : entries == null ? new File[0] : entries) {
                if (Files.isDirectory(entry.toPath(), LinkOption.NOFOLLOW_LINKS) && entry.lastModified() < cutoff) {
                    // It fails for a folder that holds anything.
                    boolean unused = entry.delete();
                }
            }
        }
    }

    private static void putBack(Path aside, Path path) throws IOException {
        try {
            Files.createLink(path, aside);
        } catch (FileAlreadyExistsException e) {
            // A yet newer upload is there, which would have replaced this one anyway.
        }
    }

    /** Other engines take a folder for a table or a partition. The root's own folders stay. */
    private void removeEmptyFoldersAbove(Path file) {
        Path folder = file.getParent();
        try {
            while (folder != null
                    && folder.getNameCount() > root.getNameCount() + 1
                    && Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
                Files.delete(folder);
                folder = folder.getParent();
            }
        } catch (IOException e) {
            // The folder is still in use.
        }
    }

    private static Optional<FileState> stateAt(Path path, ObjectVersion version) {
        return FileState.of(path).filter(state -> state.tag().equals(version.tag()));
    }

    private Path pathOf(String key) {
        return FileNames.resolve(root, key);
    }

    private Path folderOf(String folder) {
        if (!folder.isEmpty() && !folder.endsWith("/")) {
            throw new IllegalArgumentException("A folder's name ends in a slash: " + folder);
        }
        return folder.isEmpty() ? root : pathOf(folder.substring(0, folder.length() - 1));
    }
}
