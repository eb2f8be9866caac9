package dev.inlet.paimon.catalog;

import dev.inlet.paimon.StoreFileIO;
import dev.inlet.paimon.cache.CacheOptions;
import dev.inlet.port.CatalogAccess;
import dev.inlet.port.ObjectStore;
import dev.inlet.port.Stores;
import dev.inlet.table.InvalidTable;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.paimon.fs.Path;
import org.apache.paimon.schema.TableSchema;
import org.jspecify.annotations.Nullable;

/** Gives every catalog the file system of a location: on the home's store if it lies there, and else on another. */
final class TableFiles {
    private static final Pattern LOCATION = Pattern.compile("(s3a?://[^/@:]+|hdfs://[^/@]*|file:(//)?|)(/([^/].*)?)?");

    private final StoreFileIO home;
    private final CatalogAccess access;
    private final Stores stores;
    private final Map<String, StoreFileIO> remote = new ConcurrentHashMap<>();
    private @Nullable CacheRouting routing;

    TableFiles(ObjectStore home, CatalogAccess access, Stores stores) {
        this.home = new StoreFileIO(home);
        this.access = access;
        this.stores = stores;
    }

    static void requireLocation(String warehouse) {
        if (!warehouse.contains("/") || !LOCATION.matcher(warehouse).matches()) {
            throw new InvalidTable("The catalog option \"warehouse\" must be an absolute path, or start with s3://,"
                    + " s3a://, hdfs:// or file:/.");
        }
    }

    /** Where new databases go. */
    Path warehouse() {
        String written = access.written().get("warehouse");
        return written == null ? home.path("warehouse") : qualified(written);
    }

    static Path qualified(String location) {
        return new Path(location.startsWith("/") ? "file:" + location : location);
    }

    /** Whether stock Paimon takes the catalog's lock for tables here without being told to. */
    static boolean isOnObjectStore(Path location) {
        return location.toString().startsWith("s3");
    }

    /** With the catalog's own options and credentials. */
    StoreFileIO at(Path location) {
        if (home.holds(location)) {
            return home;
        }
        String host = location.toUri().getScheme() + "://" + location.toUri().getAuthority();
        return location.toString().startsWith("file:")
                ? at(location, access::current)
                : remote.computeIfAbsent(host, unused -> at(location, access::current));
    }

    /** With options that hold for one table, such as those of its token. The caller keeps the result. */
    StoreFileIO at(Path location, Supplier<Map<String, String>> options) {
        return new StoreFileIO(stores.open(location.toString(), () -> {
            Map<String, String> now = options.get();
            return now.containsKey(CacheOptions.ORIGIN) ? CacheOptions.atOrigin(now) : now;
        }));
    }

    /** The files of a table that is being opened, with the cache that the catalog's own options give it, if any. */
    StoreFileIO of(SchemaFiles table, String incarnation, TableSchema schema) {
        return isRouted(access.written()) ? of(table, incarnation, schema, access::current) : table.files();
    }

    /** The same, by options that hold for one table. */
    StoreFileIO of(SchemaFiles table, String incarnation, TableSchema schema, Supplier<Map<String, String>> options) {
        if (!isOnObjectStore(table.table()) || !isRouted(options.get())) {
            return table.files();
        }
        // The catalog's credentials are not for the home's bucket.
        return routing().files(table, incarnation, schema, options.get(), table.files() == home ? Map::of : options);
    }

    synchronized Map<String, Long> takeRequestCounts() {
        return routing == null ? Map.of() : routing.takeRequestCounts();
    }

    private static boolean isRouted(Map<String, String> options) {
        return !options.getOrDefault(CacheOptions.ENABLED, "false").equalsIgnoreCase("false");
    }

    private synchronized CacheRouting routing() {
        if (routing == null) {
            routing = new CacheRouting(stores);
        }
        return routing;
    }
}
