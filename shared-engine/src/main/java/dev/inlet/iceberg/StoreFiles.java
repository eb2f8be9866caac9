package dev.inlet.iceberg;

import dev.inlet.port.ObjectGone;
import dev.inlet.port.ObjectStore;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.inmemory.InMemoryInputFile;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.PositionOutputStream;

/** Iceberg's file system, over the object store. It is for metadata files, which it reads whole. */
@SuppressWarnings("serial") // It never leaves this process.
final class StoreFiles implements FileIO {
    private final ObjectStore store;

    StoreFiles(ObjectStore store) {
        this.store = store;
    }

    String location(String key) {
        return store.root() + key;
    }

    boolean holds(String location) {
        return location.startsWith(store.root());
    }

    private String key(String location) {
        if (!holds(location)) {
            throw new NotFoundException("%s lies outside %s", location, store.root());
        }
        return location.substring(store.root().length());
    }

    byte[] read(String key) {
        try (InputStream in = store.read(key, 0, ObjectStore.TO_END)) {
            return in.readAllBytes();
        } catch (ObjectGone gone) {
            throw new NotFoundException(gone, "%s is gone", location(key));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public InputFile newInputFile(String location) {
        return new InMemoryInputFile(location, read(key(location)));
    }

    @Override
    public OutputFile newOutputFile(String location) {
        return new Output(location);
    }

    @Override
    public void deleteFile(String location) {
        store.delete(List.of(key(location)));
    }

    /** Never checks for an earlier file: every name that Iceberg writes holds a fresh UUID. */
    private final class Output implements OutputFile {
        private final String location;

        Output(String location) {
            this.location = location;
        }

        @Override
        public PositionOutputStream create() {
            return new Upload(store.upload(key(location)));
        }

        @Override
        public PositionOutputStream createOrOverwrite() {
            return create();
        }

        @Override
        public String location() {
            return location;
        }

        @Override
        public InputFile toInputFile() {
            return newInputFile(location);
        }
    }

    private static final class Upload extends PositionOutputStream {
        private final ObjectStore.Upload upload;
        private long position;
        private boolean closed;

        Upload(ObjectStore.Upload upload) {
            this.upload = upload;
        }

        @Override
        public long getPos() {
            return position;
        }

        @Override
        public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            upload.write(bytes, offset, length);
            position += length;
        }

        @Override
        public void close() {
            if (!closed) {
                closed = true;
                try (upload) {
                    upload.complete();
                }
            }
        }
    }
}
