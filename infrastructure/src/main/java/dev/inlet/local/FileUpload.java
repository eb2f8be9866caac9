package dev.inlet.local;

import dev.inlet.port.ObjectStore;
import java.io.BufferedOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.UUID;

/** A file written under a hidden name beside its target, which it takes only once it is whole and on the disk. */
final class FileUpload extends ObjectStore.Upload {
    static final String HIDDEN_PREFIX = ".inlet-upload-";

    private static final int BUFFER_BYTES = 32 * 1024;
    private static final int MAX_WRITE_BYTES = 1024 * 1024;
    private static final int MAX_CREATE_TRIES = 20;

    private final Path target;
    private final Path hidden;
    private final FileChannel channel;
    private final OutputStream out;
    private final EarlySync early;

    FileUpload(Path target) {
        this.target = target;
        this.hidden = hiddenBeside(target);
        this.channel = create();
        this.out = new BufferedOutputStream(Channels.newOutputStream(channel), BUFFER_BYTES);
        this.early = new EarlySync(() -> channel.force(false));
    }

    static Path hiddenBeside(Path file) {
        return file.resolveSibling(HIDDEN_PREFIX + UUID.randomUUID());
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        try {
            for (int done = 0; done < length; done += MAX_WRITE_BYTES) {
                out.write(bytes, offset + done, Math.min(MAX_WRITE_BYTES, length - done));
            }
            early.wrote(length);
        } catch (IOException e) {
            throw FileState.outage("write", target, e);
        }
    }

    @Override
    public void complete() {
        try {
            finishWriting();
            Files.move(hidden, target, StandardCopyOption.ATOMIC_MOVE);
            syncFolderOf(target);
        } catch (IOException e) {
            throw FileState.outage("write", target, e);
        }
    }

    /** Completes the upload unless the target exists. A hard link, unlike a rename, never replaces a file. */
    boolean completeIfAbsent() {
        try {
            finishWriting();
            Files.createLink(target, hidden);
            syncFolderOf(target);
            return true;
        } catch (FileAlreadyExistsException e) {
            return false;
        } catch (IOException e) {
            throw FileState.outage("write", target, e);
        }
    }

    @Override
    public void close() {
        try {
            channel.close();
            Files.deleteIfExists(hidden);
        } catch (IOException e) {
            throw FileState.outage("delete", hidden, e);
        }
    }

    private void finishWriting() throws IOException {
        out.flush();
        early.await();
        channel.force(true);
        channel.close();
    }

    private FileChannel create() {
        for (int tries = 1; ; tries++) {
            try {
                createFolderOf(hidden);
                return FileChannel.open(hidden, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
            } catch (IOException e) {
                // A delete takes away the folders that it empties, perhaps the one just made.
                if (!(e instanceof NoSuchFileException) || tries == MAX_CREATE_TRIES) {
                    throw FileState.outage("write", target, e);
                }
            }
        }
    }

    private static void createFolderOf(Path path) throws IOException {
        Path folder = Objects.requireNonNull(path.getParent());
        if (Files.isDirectory(folder)) {
            return;
        }
        createFolderOf(folder);
        try {
            Files.createDirectory(folder);
        } catch (FileAlreadyExistsException e) {
            if (Files.isRegularFile(folder)) {
                throw new FileNotFoundException(folder + " is a file, not a folder");
            }
        }
        syncFolderOf(folder);
    }

    private static void syncFolderOf(Path path) throws IOException {
        try (FileChannel folder = FileChannel.open(Objects.requireNonNull(path.getParent()))) {
            folder.force(true);
        }
    }
}
