package dev.inlet.hdfs;

import dev.inlet.port.ObjectGone;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.fs.FSDataInputStream;

/** A range of a file, cut short at the file's end. */
final class HdfsRange extends InputStream {
    private final Hdfs hdfs;
    private final String key;
    private final FSDataInputStream stream;
    private long left;

    HdfsRange(Hdfs hdfs, String key, long offset, long length) {
        this.hdfs = hdfs;
        this.key = key;
        this.left = length;
        this.stream = hdfs.call("read", key, (files, path) -> {
            try {
                return files.open(path);
            } catch (IOException e) {
                if (Hdfs.meansAbsent(e)) {
                    throw new ObjectGone(key);
                }
                throw e;
            }
        });
        try {
            stream.seek(offset);
        } catch (EOFException pastTheEnd) {
            left = 0;
        } catch (IOException e) {
            close();
            throw hdfs.outage("read", key, e);
        }
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] bytes, int offset, int length) {
        if (left == 0 || length == 0) {
            return length == 0 ? 0 : -1;
        }
        try {
            int count = stream.read(bytes, offset, (int) Math.min(length, left));
            left = count < 0 ? 0 : left - count;
            return count;
        } catch (IOException e) {
            throw hdfs.outage("read", key, e);
        }
    }

    @Override
    public void close() {
        try {
            stream.close();
        } catch (IOException e) {
            throw hdfs.outage("read", key, e);
        }
    }
}
