package dev.inlet.paimon.catalog;

import dev.inlet.port.CatalogAccess;
import dev.inlet.table.TableName;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.apache.hadoop.conf.Configuration;
import org.apache.paimon.catalog.CatalogContext;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.fs.Path;
import org.apache.paimon.jdbc.JdbcCatalog;
import org.apache.paimon.jdbc.JdbcCatalogFactory;
import org.apache.paimon.jdbc.JdbcCatalogLock;
import org.apache.paimon.jdbc.JdbcClientPool;
import org.apache.paimon.jdbc.JdbcUtils;
import org.apache.paimon.options.Options;

/** Paimon's JDBC catalog: a row for each table of the warehouse, and one for each lock. */
final class JdbcRegistry extends PaimonRegistry<JdbcCatalog> {
    private static final String SOCKET_TIMEOUT = "jdbc.socketTimeout";

    private final CatalogAccess access;

    JdbcRegistry(CatalogAccess access, TableFiles files) {
        super(new Server<>("JDBC catalog", access, options -> connect(options, files), JdbcRegistry::disconnect));
        this.access = access;
    }

    private static JdbcCatalog connect(Map<String, String> given, TableFiles files) {
        Path warehouse = files.warehouse();
        Options options = withDefaults(given);
        // The lock is taken here, and its table made below.
        options.set(Metastore.LOCK_ENABLED, "false");
        if (options.get("uri").startsWith("jdbc:postgresql:") && !options.containsKey(SOCKET_TIMEOUT)) {
            // The driver would wait for ever on a server that has gone silent.
            options.set(SOCKET_TIMEOUT, "60");
        }
        if (locks(given, warehouse)) {
            createLockTable(options);
        }
        return (JdbcCatalog) new JdbcCatalogFactory()
                .create(files.at(warehouse), warehouse, CatalogContext.create(options, new Configuration(false)));
    }

    /** On a connection of its own: Paimon leaves a query open on it, which in SQLite would keep every writer out. */
    private static void createLockTable(Options options) {
        try (JdbcClientPool connection = new JdbcClientPool(1, options.get("uri"), options.toMap())) {
            JdbcUtils.createDistributedLockTable(connection, options);
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    private static void disconnect(JdbcCatalog catalog) {
        catalog.getConnections().close();
    }

    @Override
    public Optional<Path> locate(TableName name) {
        return server.ask(
                "find " + name,
                catalog -> JdbcUtils.tableExists(
                                catalog.getConnections(), catalog.getCatalogKey(), name.database(), name.table())
                        ? Optional.of(catalog.getTableLocation(Definitions.identifier(name)))
                        : Optional.empty());
    }

    @Override
    public Path placeFor(TableName name) {
        if (server.ask(
                "find " + name,
                catalog -> JdbcUtils.viewExists(
                        catalog.getConnections(), catalog.getCatalogKey(), name.database(), name.table()))) {
            throw Definitions.otherKind(name);
        }
        return super.placeFor(name);
    }

    @Override
    <T> T withLock(JdbcCatalog catalog, Identifier table, Callable<T> work) throws Exception {
        return new JdbcCatalogLock(
                        catalog.getConnections(),
                        catalog.getCatalogKey(),
                        JdbcCatalogLock.checkMaxSleep(catalog.options()),
                        JdbcCatalogLock.acquireTimeout(catalog.options()))
                .runWithLock(table.getDatabaseName(), table.getObjectName(), work);
    }

    @Override
    boolean locksAt(Path location) {
        return locks(access.written(), location);
    }

    @Override
    boolean isRefusal(Throwable root) {
        return false;
    }
}
