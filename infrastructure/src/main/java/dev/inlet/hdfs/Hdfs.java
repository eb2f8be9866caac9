package dev.inlet.hdfs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlet.port.ObjectVersion;
import dev.inlet.port.Outage;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.protocol.HdfsFileStatus;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One HDFS and the means to call it. Whatever goes wrong in a call is an outage. */
final class Hdfs {
    static final Comparator<String> KEY_ORDER =
            Comparator.comparing(key -> key.getBytes(UTF_8), Arrays::compareUnsigned);

    /** Starts the name of a file that is not yet whole. */
    static final String HIDDEN_PREFIX = ".inlet-upload-";

    private static final Logger LOG = LoggerFactory.getLogger(Hdfs.class);
    private static final String OPTION_PREFIX = "hadoop.";
    private static final Duration ABANDONED_AFTER = Duration.ofDays(1);

    interface Call<T> {
        T on(DistributedFileSystem files, Path path) throws IOException;
    }

    private final String root;
    private final DistributedFileSystem files;

    Hdfs(String root, Map<String, String> options, Map<String, String> environment) {
        this.root = root;
        try {
            this.files = (DistributedFileSystem) FileSystem.get(URI.create(root), configuration(options, environment));
        } catch (IOException | IllegalArgumentException e) {
            throw outage("reach", "", e);
        }
    }

    private static Configuration configuration(Map<String, String> options, Map<String, String> environment) {
        Configuration configuration = new HdfsConfiguration();
        Stream.of(environment.get("HADOOP_CONF_DIR"), options.get("hadoop-conf-dir"))
                .filter(Objects::nonNull)
                .flatMap(folder -> Stream.of(new File(folder, "core-site.xml"), new File(folder, "hdfs-site.xml")))
                .filter(File::isFile)
                .forEach(file -> configuration.addResource(new Path(file.toURI())));
        // Hadoop's shutdown hook would close the client under work that is still winding up.
        configuration.setBoolean("fs.automatic.close", false);
        options.forEach((key, value) -> {
            if (key.startsWith(OPTION_PREFIX)) {
                configuration.set(key.substring(OPTION_PREFIX.length()), value);
            }
        });
        return configuration;
    }

    String root() {
        return root;
    }

    <T> T call(String verb, String key, Call<T> call) {
        try {
            return call.on(files, new Path(null, null, URI.create(root).getPath() + key));
        } catch (IOException e) {
            throw outage(verb, key, e);
        }
    }

    Outage outage(String verb, String key, Exception cause) {
        String reason = Objects.toString(cause.getMessage(), cause.toString());
        return new Outage(
                "Cannot " + verb + " " + root + key + ": "
                        + reason.lines().findFirst().orElse(""),
                cause);
    }

    Optional<FileStatus> status(String key) {
        return call("read", key, (hdfs, path) -> {
            try {
                return Optional.of(hdfs.getFileStatus(path));
            } catch (IOException e) {
                if (meansAbsent(e)) {
                    return Optional.empty();
                }
                throw e;
            }
        });
    }

    /** HDFS reports a path that leads through a file as denied, and tells the two apart only in words. */
    static boolean meansAbsent(IOException error) {
        return error instanceof FileNotFoundException
                || String.valueOf(error.getMessage()).contains("is not a directory");
    }

    /** What a folder holds, by key and in the order of listings. A folder's key ends in a slash. */
    SortedMap<String, FileStatus> entries(String folder) {
        SortedMap<String, FileStatus> entries = new TreeMap<>(KEY_ORDER);
        for (FileStatus entry : call("list", folder, Hdfs::list)) {
            String name = entry.getPath().getName();
            if (name.startsWith(HIDDEN_PREFIX)) {
                removeIfAbandoned(folder + name, entry);
            } else {
                entries.put(folder + name + (entry.isDirectory() ? "/" : ""), entry);
            }
        }
        return entries;
    }

    private static FileStatus[] list(DistributedFileSystem hdfs, Path folder) throws IOException {
        try {
            Path qualified = hdfs.makeQualified(folder);
            // The listing of a file is that file.
            return Stream.of(hdfs.listStatus(folder))
                    .filter(entry -> !entry.getPath().equals(qualified))
                    .toArray(FileStatus[]::new);
        } catch (IOException e) {
            if (meansAbsent(e)) {
                return new FileStatus[0];
            }
            throw e;
        }
    }

    private void removeIfAbandoned(String key, FileStatus upload) {
        if (Instant.ofEpochMilli(upload.getModificationTime())
                .isBefore(Instant.now().minus(ABANDONED_AFTER))) {
            try {
                delete(key);
            } catch (Outage outage) {
                LOG.debug("Left the abandoned upload {}", key, outage);
            }
        }
    }

    void delete(String key) {
        call("delete", key, (hdfs, path) -> hdfs.delete(path, false));
    }

    static ObjectVersion versionOf(String key, FileStatus file) {
        String tag = ((HdfsFileStatus) file).getFileId() + "-" + file.getModificationTime() + "-" + file.getLen();
        return new ObjectVersion(key, file.getLen(), Instant.ofEpochMilli(file.getModificationTime()), tag, null);
    }
}
