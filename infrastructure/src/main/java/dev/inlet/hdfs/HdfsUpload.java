package dev.inlet.hdfs;

import dev.inlet.port.ObjectStore;
import java.io.IOException;
import java.util.UUID;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.Options.Rename;
import org.apache.hadoop.fs.Path;

/** A file written under a hidden name beside its target, and renamed when it is whole. */
final class HdfsUpload extends ObjectStore.Upload {
    private final Hdfs hdfs;
    private final String key;
    private final String hiddenName = Hdfs.HIDDEN_PREFIX + UUID.randomUUID();
    private final FSDataOutputStream stream;
    private boolean ended;

    HdfsUpload(Hdfs hdfs, String key) {
        this.hdfs = hdfs;
        this.key = key;
        this.stream = hdfs.call("write", key, (files, path) -> files.create(hiddenBeside(path), false));
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        try {
            stream.write(bytes, offset, length);
        } catch (IOException e) {
            throw hdfs.outage("write", key, e);
        }
    }

    @Override
    public void complete() {
        complete(Rename.OVERWRITE);
    }

    boolean completeIfAbsent() {
        return complete(Rename.NONE);
    }

    private boolean complete(Rename how) {
        ended = hdfs.call("write", key, (files, path) -> {
            stream.close();
            try {
                files.rename(hiddenBeside(path), path, how);
                return true;
            } catch (FileAlreadyExistsException taken) {
                if (how == Rename.OVERWRITE) {
                    throw taken;
                }
                return false;
            }
        });
        return ended;
    }

    @Override
    public void close() {
        if (ended) {
            return;
        }
        ended = true;
        hdfs.call("abandon the upload of", key, (files, path) -> {
            try {
                stream.close();
            } finally {
                files.delete(hiddenBeside(path), false);
            }
            return true;
        });
    }

    private Path hiddenBeside(Path file) {
        return new Path(file.getParent(), hiddenName);
    }
}
