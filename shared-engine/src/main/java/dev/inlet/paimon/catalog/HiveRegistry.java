package dev.inlet.paimon.catalog;

import dev.inlet.port.CatalogAccess;
import dev.inlet.table.InvalidTable;
import dev.inlet.table.TableName;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.api.InvalidObjectException;
import org.apache.hadoop.hive.metastore.api.InvalidOperationException;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.paimon.catalog.Catalog;
import org.apache.paimon.catalog.CatalogContext;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.Path;
import org.apache.paimon.hive.HiveCatalog;
import org.apache.paimon.hive.HiveCatalogOptions;
import org.apache.paimon.hive.TBPropertiesLocationHelper;
import org.apache.paimon.options.Options;

/** A Hive metastore, which knows each table's folder. That may lie anywhere. */
final class HiveRegistry extends PaimonRegistry<HiveCatalog> {
    /** Hive folds case, and two names for one table would be two orders of its loads. */
    private static final Pattern NAME = Pattern.compile("[a-z0-9_]+\\.[a-z0-9_]+");

    private static final String PAIMON_FORMAT = "org.apache.paimon.hive.mapred.PaimonInputFormat";
    private static final String SOCKET_TIMEOUT = "hive.metastore.client.socket.timeout";

    private final CatalogAccess access;

    HiveRegistry(CatalogAccess access, TableFiles files) {
        super(new Server<>("Hive metastore", access, options -> connect(options, files), catalog -> {}));
        this.access = access;
    }

    private static HiveCatalog connect(Map<String, String> given, TableFiles files) {
        Options options = withDefaults(given);
        // Whether to lock is decided for each table, by where it lies.
        options.set(Metastore.LOCK_ENABLED, "true");
        options.set("format-table.enabled", "false");
        options.set(SOCKET_TIMEOUT, given.getOrDefault(SOCKET_TIMEOUT, "60s"));
        CatalogContext context = CatalogContext.create(options);
        HiveConf conf = HiveCatalog.createHiveConf(context);
        if (conf.getVar(HiveConf.ConfVars.METASTOREURIS).isBlank()) {
            throw new IllegalArgumentException("neither \"uri\" nor hive-site.xml says where it is");
        }
        Path warehouse = files.warehouse();
        String client = options.get(HiveCatalogOptions.METASTORE_CLIENT_CLASS);
        return new HiveCatalog(files.at(warehouse), conf, client, context, warehouse.toString()) {
            @Override
            protected FileIO fileIO(Path path) {
                return files.at(path);
            }
        };
    }

    @Override
    public Optional<Path> locate(TableName name) {
        return entry(name).filter(HiveRegistry::isPaimon).map(HiveRegistry::locationOf);
    }

    @Override
    public Path placeFor(TableName name) {
        if (!NAME.matcher(name.toString()).matches()) {
            throw new InvalidTable(
                    "A Hive metastore cannot hold " + name + ". Use a to z in lower case, digits and _.");
        }
        if (entry(name).filter(table -> !isPaimon(table)).isPresent()) {
            throw Definitions.otherKind(name);
        }
        return super.placeFor(name);
    }

    @Override
    public void recordPartitions(TableName name, List<Map<String, String>> partitions) {
        server.ask("record the partitions of " + name, catalog -> {
            catalog.createPartitions(Definitions.identifier(name), partitions);
            return true;
        });
    }

    @Override
    public boolean ownsFiles(TableName name) {
        return entry(name)
                .filter(table -> !"EXTERNAL_TABLE".equals(table.getTableType()))
                .isPresent();
    }

    @Override
    <T> T withLock(HiveCatalog catalog, Identifier table, Callable<T> work) throws Exception {
        return catalog.runWithLock(table, work);
    }

    @Override
    boolean locksAt(Path location) {
        return locks(access.written(), location);
    }

    @Override
    boolean isRefusal(Throwable root) {
        return root instanceof InvalidObjectException
                || root instanceof InvalidOperationException
                || root instanceof UnsupportedOperationException
                || root instanceof IllegalArgumentException;
    }

    private Optional<Table> entry(TableName name) {
        if (!NAME.matcher(name.toString()).matches()) {
            return Optional.empty();
        }
        return server.ask("find " + name, catalog -> {
            try {
                return Optional.of(catalog.getHmsTable(Definitions.identifier(name)));
            } catch (Catalog.TableNotExistException none) {
                return Optional.empty();
            }
        });
    }

    private static boolean isPaimon(Table table) {
        return table.getSd() != null && PAIMON_FORMAT.equals(table.getSd().getInputFormat());
    }

    /** A metastore that cannot reach the store itself is given the location as a property. */
    private static Path locationOf(Table table) {
        return TableFiles.qualified(new TBPropertiesLocationHelper().getTableLocation(table));
    }
}
