package dev.inlet.cli;

import dev.inlet.aws.Aws;
import dev.inlet.local.FolderStore;
import dev.inlet.port.ObjectStore;
import dev.inlet.port.Outage;
import dev.inlet.port.SourceMounts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** How a local home reaches the folders and buckets of {@code inlet.source}. */
final class LocalSources {
    private LocalSources() {}

    static ObjectStore mountedOn(ObjectStore home, Map<String, String> environment) {
        return new SourceMounts(
                home, root -> root.equals("/") ? new FolderStore(Path.of(root)) : new Aws(environment).source(root));
    }

    /** A folder that is missing would pass for an empty one, and one that overlaps the home would feed a table its own files. */
    static void check(Path source, Path home) {
        if (!Files.isDirectory(source)) {
            throw new Outage(
                    "The inlet.source " + source + " is no folder. Create or mount it, or correct the option.", null);
        }
        try {
            Path real = source.toRealPath();
            Path own = Files.exists(home)
                    ? home.toRealPath()
                    : home.toAbsolutePath().normalize();
            if (real.startsWith(own) || own.startsWith(real)) {
                throw new Outage(
                        "The inlet.source " + source + " overlaps the home " + own + ". Keep the two apart.", null);
            }
        } catch (IOException e) {
            throw new Outage("Cannot read the inlet.source " + source + ": " + e.getMessage(), e);
        }
    }
}
