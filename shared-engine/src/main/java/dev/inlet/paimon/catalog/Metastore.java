package dev.inlet.paimon.catalog;

import dev.inlet.paimon.cache.CacheOptions;
import dev.inlet.port.Catalog;
import dev.inlet.port.CatalogAccess;
import dev.inlet.port.ObjectStore;
import dev.inlet.port.Stores;
import dev.inlet.table.InvalidTable;
import dev.inlet.table.Nearest;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.paimon.utils.TimeUtils;

/** The values of the option {@code metastore}, each with the options that it takes. A name ending in a dot is a prefix. */
public enum Metastore {
    FILESYSTEM,
    JDBC,
    HIVE,
    REST;

    static final String LOCK_ENABLED = "lock.enabled";
    static final String LOCK_TIMEOUT = "lock-acquire-timeout";
    static final String LOCK_SLEEP = "lock-check-max-sleep";

    private static final List<String> OF_ALL = List.of(
            "metastore",
            "warehouse",
            "table-default.",
            "s3.",
            "s3a.",
            "fs.s3a.",
            "hadoop.",
            "hadoop-conf-dir",
            CacheOptions.PREFIX);

    private static final List<String> OF_SERVERS =
            List.of("uri", LOCK_ENABLED, LOCK_TIMEOUT, LOCK_SLEEP, "sync-all-properties", "client-pool-size");
    private static final List<String> OF_JDBC = List.of("jdbc.", "catalog-key", "lock-key-max-length");
    private static final List<String> OF_HIVE = List.of(
            "hive.",
            "hive-conf-dir",
            "metastore.client.class",
            "table.type",
            "location-in-properties",
            "alter-table-cascade",
            "client-pool-cache.");

    /** Checks the options, and calls nobody until the catalog is used. */
    public static Catalog open(ObjectStore home, CatalogAccess access, Stores stores) {
        Map<String, String> options = access.written();
        Metastore kind = named(options.getOrDefault("metastore", "filesystem"));
        kind.check(options);
        TableFiles files = new TableFiles(home, access, stores);
        return switch (kind) {
            case FILESYSTEM -> new FolderCatalog(new Folders(files), files, options);
            case JDBC -> new FolderCatalog(new JdbcRegistry(access, files), files, options);
            case HIVE -> new FolderCatalog(new HiveRegistry(access, files), files, options);
            case REST -> new RestCatalog(access, files);
        };
    }

    private static Metastore named(String name) {
        return Arrays.stream(values())
                .filter(kind -> kind.toString().equals(name))
                .findFirst()
                .orElseThrow(() -> new InvalidTable(
                        "The catalog option \"metastore\" must be filesystem, rest, hive or" + " jdbc."));
    }

    private void check(Map<String, String> options) {
        // A REST server may ask for options of its own, and its warehouse is only a name.
        if (this != REST) {
            options.keySet().forEach(this::requireKnown);
        }
        for (String key : options.keySet()) {
            if (key.startsWith(CacheOptions.PREFIX)) {
                new CacheOptions(options).check(this != REST);
                break;
            }
        }
        if (this != REST && options.containsKey("warehouse")) {
            TableFiles.requireLocation(options.get("warehouse"));
        }
        if (this != FILESYSTEM
                && !options.containsKey("uri")
                && !(this == HIVE && options.containsKey("hive-conf-dir"))) {
            throw new InvalidTable("metastore=" + this + " needs the catalog option \"uri\", which says where it is.");
        }
        if (!options.getOrDefault(LOCK_ENABLED, "true").matches("(?i)true|false")) {
            throw new InvalidTable("The catalog option \"" + LOCK_ENABLED + "\" must be true or false.");
        }
        Stream.of(LOCK_TIMEOUT, LOCK_SLEEP).filter(options::containsKey).forEach(key -> {
            try {
                TimeUtils.parseDuration(options.get(key));
            } catch (IllegalArgumentException e) {
                throw new InvalidTable("The catalog option \"" + key + "\" must be a duration, such as \"2 min\".");
            }
        });
    }

    private void requireKnown(String key) {
        List<String> known = Stream.concat(
                        OF_ALL.stream(),
                        this == FILESYSTEM
                                ? Stream.empty()
                                : Stream.concat(OF_SERVERS.stream(), (this == JDBC ? OF_JDBC : OF_HIVE).stream()))
                .toList();
        if (known.stream().noneMatch(name -> name.endsWith(".") ? key.startsWith(name) : key.equals(name))) {
            throw new InvalidTable("The catalog option \"" + key + "\" is not supported with metastore=" + this + "."
                    + Nearest.hint(key, known) + " docs/catalogs.md lists the options.");
        }
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
