package dev.inlet.paimon.catalog;

import dev.inlet.paimon.StoreFileIO;
import dev.inlet.paimon.cache.CacheOptions;
import dev.inlet.paimon.cache.FileNames;
import dev.inlet.paimon.cache.RequestCounts;
import dev.inlet.paimon.cache.RoutedStore;
import dev.inlet.paimon.cache.Routes;
import dev.inlet.paimon.cache.Target;
import dev.inlet.port.ObjectStore;
import dev.inlet.port.Outage;
import dev.inlet.table.InvalidTable;
import java.io.FileNotFoundException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.fs.Path;
import org.apache.paimon.schema.SchemaManager;
import org.apache.paimon.schema.TableSchema;
import org.jspecify.annotations.Nullable;

/** What a process keeps for the cache routing of one table: the stores of its targets, and its files' prefixes. */
final class TableRouting {
    private final SchemaFiles schemas;
    private final String incarnation;
    private final RequestCounts counts;
    private final Function<Target, ObjectStore> opener;
    private final ObjectStore origin;
    private final Map<Target, ObjectStore> targets = new HashMap<>();
    private final Set<String> prefixes = new HashSet<>();
    private long nextSchema;
    private @Nullable FileNames names;

    TableRouting(SchemaFiles schemas, String incarnation, RequestCounts counts, Function<Target, ObjectStore> opener) {
        this.schemas = schemas;
        this.incarnation = incarnation;
        this.counts = counts;
        this.opener = opener;
        this.origin = counts.counting(Target.ORIGIN, schemas.files().store());
    }

    boolean isFor(SchemaFiles files, String otherIncarnation) {
        return schemas.equals(files) && incarnation.equals(otherIncarnation);
    }

    /** The table's files under these options, which a renewed token may have changed. */
    StoreFileIO files(TableSchema schema, Map<String, String> options) {
        Routes routes = routesOf(options);
        if (routes.routeNothing()) {
            return schemas.files();
        }
        keepOnly(routes);
        return new StoreFileIO(origin, () -> new RoutedStore(origin, routes, namesUpTo(schema), this::storeOf));
    }

    /** What the user wrote was checked at the start, so the fault is the server's, and may pass. */
    private Routes routesOf(Map<String, String> options) {
        try {
            return new CacheOptions(options).routes();
        } catch (InvalidTable wrong) {
            throw new Outage(
                    "Cannot route the files in " + schemas.table() + " by what the catalog gives. " + wrong.getMessage()
                            + " To go on without a cache, set " + CacheOptions.ENABLED + " to false.",
                    null);
        }
    }

    private synchronized void keepOnly(Routes routes) {
        targets.keySet().retainAll(routes.targets().values());
    }

    private synchronized ObjectStore storeOf(Target target) {
        return targets.computeIfAbsent(target, unused -> counts.counting(target.name(), opener.apply(target)));
    }

    /** Each earlier schema is read once. */
    private synchronized FileNames namesUpTo(TableSchema current) {
        for (; nextSchema < current.id(); nextSchema++) {
            try {
                addPrefixes(SchemaManager.tryFromPath(
                        new StoreFileIO(origin), new Path(schemas.table(), "schema/schema-" + nextSchema)));
            } catch (FileNotFoundException gone) {
                // Files with a prefix that only this schema had are read from the origin.
            }
        }
        addPrefixes(current);
        nextSchema = Math.max(nextSchema, current.id() + 1);
        if (names == null) {
            String folder = schemas.files().key(schemas.table());
            names = new FileNames(folder.isEmpty() ? "" : folder + "/", prefixes);
        }
        return names;
    }

    private void addPrefixes(TableSchema schema) {
        CoreOptions options = new CoreOptions(schema.options());
        if (prefixes.addAll(List.of(options.dataFilePrefix(), options.changelogFilePrefix()))) {
            names = null;
        }
    }
}
