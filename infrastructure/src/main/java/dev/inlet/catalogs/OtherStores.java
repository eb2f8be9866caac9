package dev.inlet.catalogs;

import dev.inlet.aws.Aws;
import dev.inlet.hdfs.HdfsStore;
import dev.inlet.local.FolderStore;
import dev.inlet.port.ForwardingStore;
import dev.inlet.port.ObjectStore;
import dev.inlet.port.Outage;
import dev.inlet.port.Stores;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Picks the adapter for a location. */
record OtherStores(Supplier<Aws> aws, Map<String, String> environment, boolean hasLastingDisk) implements Stores {
    private static final Pattern LOCATION = Pattern.compile("(\\w+):(?://([^/]*))?(.*)", Pattern.DOTALL);

    @Override
    public ObjectStore open(String folder, Supplier<Map<String, String>> options) {
        Matcher location = LOCATION.matcher(folder);
        String scheme = location.matches() ? location.group(1) : "";
        return switch (scheme) {
            case "s3", "s3a" -> bucket(scheme, location.group(2), options);
            case "hdfs" ->
                new HdfsStore(
                        location.group(2) == null ? "hdfs:/" : "hdfs://" + location.group(2) + "/",
                        options.get(),
                        environment);
            case "file" -> local(Path.of(location.group(3)));
            default -> throw new Outage("Cannot reach " + folder + ": tables must lie on S3, HDFS or a disk.", null);
        };
    }

    /** The store spells its root as the catalog does. */
    private ObjectStore bucket(String scheme, String bucket, Supplier<Map<String, String>> options) {
        return new ForwardingStore(aws.get().warehouse(bucket, options)) {
            @Override
            public String root() {
                return scheme + "://" + bucket + "/";
            }
        };
    }

    /** The root is a table's warehouse, since the store removes folders below it once they are empty. */
    private ObjectStore local(Path folder) {
        if (!hasLastingDisk) {
            throw new Outage(
                    "Cannot reach " + folder + ": a stack's functions share no disk. Keep the tables on S3 or HDFS.",
                    null);
        }
        return new FolderStore(folder.resolve("../.."));
    }

    @Override
    public String toString() {
        return "OtherStores";
    }
}
