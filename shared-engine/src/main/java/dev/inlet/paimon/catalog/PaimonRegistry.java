package dev.inlet.paimon.catalog;

import dev.inlet.port.Outage;
import dev.inlet.table.TableName;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.apache.paimon.catalog.AbstractCatalog;
import org.apache.paimon.catalog.Catalog;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.fs.Path;
import org.apache.paimon.options.Options;

/** A registry that one of Paimon's own catalogs keeps, so that its records and its lock are those of other engines. */
abstract class PaimonRegistry<C extends AbstractCatalog> implements Registry {
    /** Paimon would wait eight minutes, which is longer than a committer lives. A JDBC lock also expires after this. */
    private static final Map<String, String> LOCK_DEFAULTS =
            Map.of(Metastore.LOCK_TIMEOUT, "2 min", Metastore.LOCK_SLEEP, "1 s");

    final Server<C> server;

    PaimonRegistry(Server<C> server) {
        this.server = server;
    }

    abstract <T> T withLock(C catalog, Identifier table, Callable<T> work) throws Exception;

    abstract boolean locksAt(Path location);

    /** Whether this root of an error says that the table can never be recorded as it is. */
    abstract boolean isRefusal(Throwable root);

    static Options withDefaults(Map<String, String> options) {
        return new Options(LOCK_DEFAULTS, options);
    }

    static boolean locks(Map<String, String> options, Path location) {
        return Boolean.parseBoolean(
                options.getOrDefault(Metastore.LOCK_ENABLED, Boolean.toString(TableFiles.isOnObjectStore(location))));
    }

    @Override
    public List<String> databases() {
        return server.ask("list the databases", Catalog::listDatabases);
    }

    @Override
    public List<String> tables(String database) {
        return server.ask("list the tables of " + database, catalog -> {
            try {
                return catalog.listTables(database);
            } catch (Catalog.DatabaseNotExistException dropped) {
                return List.of();
            }
        });
    }

    @Override
    public Path placeFor(TableName name) {
        return server.ask("create the database " + name.database(), catalog -> {
            try {
                catalog.createDatabase(name.database(), true);
            } catch (RuntimeException perhapsARival) {
                catalog.createDatabase(name.database(), true);
            }
            return TableFiles.qualified(
                    catalog.getTableLocation(Definitions.identifier(name)).toString());
        });
    }

    @Override
    public void record(TableName name) {
        server.change("record " + name, this::isRefusal, catalog -> {
            try {
                catalog.repairTable(Definitions.identifier(name));
            } catch (RuntimeException perhapsARival) {
                catalog.repairTable(Definitions.identifier(name));
            }
            return true;
        });
    }

    @Override
    public void forget(TableName name) {
        server.ask("drop " + name, catalog -> {
            catalog.dropTable(Definitions.identifier(name), true);
            return true;
        });
    }

    /** The work's own errors pass as they are: only those of the lock are the server's. */
    @Override
    public <T> T locked(TableName name, Path location, Supplier<T> work) {
        if (!locksAt(location)) {
            return work.get();
        }
        AtomicReference<RuntimeException> failure = new AtomicReference<>();
        try {
            return server.ask(
                    "lock " + name,
                    catalog -> withLock(catalog, Definitions.identifier(name), () -> {
                        try {
                            return work.get();
                        } catch (RuntimeException error) {
                            failure.set(error);
                            throw error;
                        }
                    }));
        } catch (Outage outage) {
            RuntimeException own = failure.get();
            throw own == null ? outage : own;
        }
    }

    @Override
    public void close() {
        server.close();
    }
}
