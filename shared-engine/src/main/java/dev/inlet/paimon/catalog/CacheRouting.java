package dev.inlet.paimon.catalog;

import dev.inlet.paimon.StoreFileIO;
import dev.inlet.paimon.cache.RequestCounts;
import dev.inlet.port.Stores;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.paimon.fs.Path;
import org.apache.paimon.schema.TableSchema;

/** The routing of a catalog's tables. There is none until a table with a cache is opened. */
final class CacheRouting {
    private final Stores stores;
    private final RequestCounts counts = new RequestCounts();
    private final Map<Path, TableRouting> tables = new ConcurrentHashMap<>();

    CacheRouting(Stores stores) {
        this.stores = stores;
    }

    /**
     * @param options say what goes where
     * @param access gives the credentials for each request to a target, and the settings that it does not have itself
     */
    StoreFileIO files(
            SchemaFiles table,
            String incarnation,
            TableSchema schema,
            Map<String, String> options,
            Supplier<Map<String, String>> access) {
        return tables.compute(
                        table.table(),
                        (folder, known) -> known != null && known.isFor(table, incarnation)
                                ? known
                                : new TableRouting(
                                        table,
                                        incarnation,
                                        counts,
                                        target -> stores.open(folder.toString(), () -> target.over(access.get()))))
                .files(schema, options);
    }

    Map<String, Long> takeRequestCounts() {
        return counts.take();
    }
}
