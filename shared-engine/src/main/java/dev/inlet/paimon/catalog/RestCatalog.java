package dev.inlet.paimon.catalog;

import dev.inlet.paimon.StoreFileIO;
import dev.inlet.paimon.define.FormerNames;
import dev.inlet.port.Catalog;
import dev.inlet.port.CatalogAccess;
import dev.inlet.port.CatalogTable;
import dev.inlet.port.ObjectVersion;
import dev.inlet.port.Outage;
import dev.inlet.table.InferredTypes;
import dev.inlet.table.InletOptions;
import dev.inlet.table.TableName;
import java.io.FileNotFoundException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.TableType;
import org.apache.paimon.catalog.CatalogUtils;
import org.apache.paimon.fs.Path;
import org.apache.paimon.options.Options;
import org.apache.paimon.rest.RESTApi;
import org.apache.paimon.rest.exceptions.AlreadyExistsException;
import org.apache.paimon.rest.exceptions.BadRequestException;
import org.apache.paimon.rest.exceptions.NoSuchResourceException;
import org.apache.paimon.rest.exceptions.NotImplementedException;
import org.apache.paimon.rest.responses.ErrorResponse;
import org.apache.paimon.rest.responses.GetTableResponse;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.schema.SchemaChange;
import org.apache.paimon.schema.TableSchema;
import org.apache.paimon.table.CatalogEnvironment;
import org.apache.paimon.table.FileStoreTableFactory;

/** Paimon's REST catalog. The server has the last word on schemas and snapshots. Finding a table costs one request. */
final class RestCatalog implements Catalog {
    private static final Set<TableType> DATA_TABLES = Set.of(TableType.TABLE, TableType.MATERIALIZED_TABLE);
    private static final Set<String> TABLE_MISSING =
            Set.of(ErrorResponse.RESOURCE_TYPE_TABLE, ErrorResponse.RESOURCE_TYPE_DATABASE);

    /** What holds for as long as the table has this id and this folder. */
    private record Known(
            String id, Path location, Supplier<Map<String, String>> options, StoreFileIO files, String incarnation) {}

    private final FormerNames formerNames = new FormerNames();
    private final BucketHistory buckets = new BucketHistory();
    private final Server<RESTApi> server;
    private final TableFiles files;
    private final Map<TableName, Known> known = new ConcurrentHashMap<>();

    RestCatalog(CatalogAccess access, TableFiles files) {
        this.server = new Server<>("REST catalog", access, RestCatalog::connect, api -> {});
        this.files = files;
    }

    private static RESTApi connect(Map<String, String> given) {
        Map<String, String> options = new HashMap<>(given);
        if (options.containsKey("token")) {
            options.putIfAbsent("token.provider", "bear");
        }
        return new RESTApi(Options.fromMap(options));
    }

    @Override
    public Optional<CatalogTable> find(TableName name) {
        Optional<GetTableResponse> entry = entry(name).filter(RestCatalog::isDataTable);
        if (entry.isEmpty()) {
            known.remove(name);
            return Optional.empty();
        }
        Path location = TableFiles.qualified(entry.get().getPath());
        Known table = known.get(name);
        if (table == null
                || !table.id().equals(entry.get().getId())
                || !table.location().equals(location)) {
            Supplier<Map<String, String>> options = optionsOf(name, entry.get().isExternal());
            StoreFileIO io = files.at(location, options);
            Optional<String> incarnation = incarnationOf(new SchemaFiles(io, location));
            // The schema file may be a successor's, if the table was dropped in the meantime.
            Optional<String> idNow = entry(name).map(GetTableResponse::getId);
            if (idNow.isEmpty()) {
                return Optional.empty();
            }
            if (incarnation.isEmpty() || !idNow.get().equals(entry.get().getId())) {
                throw new Outage("Cannot find the schema files of " + name + " in " + location + ".", null);
            }
            table = new Known(entry.get().getId(), location, options, io, incarnation.get());
            known.put(name, table);
        }
        return Optional.of(open(name, entry.get(), table));
    }

    /** The server only points at an external table. Its snapshots are files like those of a filesystem catalog. */
    private CatalogTable open(TableName name, GetTableResponse entry, Known table) {
        TableSchema schema = TableSchema.create(entry.getSchemaId(), entry.getSchema());
        CatalogEnvironment environment =
                entry.isExternal() ? Definitions.plainEnvironment(name) : new RestCommit(name, table.id(), server);
        StoreFileIO io = files.of(
                new SchemaFiles(table.files(), table.location()), table.incarnation(), schema, table.options());
        return new CatalogTable(
                name,
                table.incarnation(),
                schema.id(),
                FileStoreTableFactory.create(io, table.location(), schema, environment),
                buckets);
    }

    /** The server's own settings may hold the store's endpoint, or turn tokens on. */
    private Supplier<Map<String, String>> optionsOf(TableName name, boolean external) {
        return !external && Boolean.parseBoolean(settings().get("data-token.enabled"))
                ? new TableToken(name, server)
                : this::settings;
    }

    private static Optional<String> incarnationOf(SchemaFiles schemas) {
        List<ObjectVersion> listed = schemas.list();
        try {
            return listed.isEmpty()
                    ? Optional.empty()
                    : Optional.of(SchemaFiles.incarnationOf(schemas.read(listed.get(0))));
        } catch (FileNotFoundException dropped) {
            return Optional.empty();
        }
    }

    @Override
    public List<TableName> list() {
        return list(Listing::log);
    }

    @Override
    public List<TableName> list(Consumer<Outage> passedOver) {
        return Listing.of(
                server.ask("list the databases", RESTApi::listDatabases),
                database -> server.ask("list the tables of " + database, api -> api.listTables(database)),
                passedOver);
    }

    @Override
    public Map<String, Long> takeRequestCounts() {
        return files.takeRequestCounts();
    }

    @Override
    public Map<String, String> tableDefaults() {
        return CatalogUtils.tableDefaultOptions(settings());
    }

    @Override
    public boolean create(TableName name, Schema schema) {
        Optional<GetTableResponse> entry = entry(name);
        if (entry.isPresent()) {
            if (!isDataTable(entry.get())) {
                throw Definitions.otherKind(name);
            }
            return false;
        }
        Schema complete = Definitions.complete(name, schema, tableDefaults());
        createDatabase(name.database());
        return server.change("create " + name, RestCatalog::isRefusal, api -> {
            try {
                api.createTable(Definitions.identifier(name), complete);
                return true;
            } catch (AlreadyExistsException rival) {
                return false;
            }
        });
    }

    /** It looks first, since one who may create tables need not be allowed to create databases. */
    private void createDatabase(String database) {
        server.change("create the database " + database, RestCatalog::isRefusal, api -> {
            try {
                api.getDatabase(database);
            } catch (NoSuchResourceException missing) {
                try {
                    api.createDatabase(database, Map.of());
                } catch (AlreadyExistsException rival) {
                    return false;
                }
            }
            return true;
        });
    }

    @Override
    public void alter(TableName name, List<SchemaChange> changes) {
        server.change(
                "alter " + name,
                root -> isRefusal(root)
                        || root instanceof AlreadyExistsException
                        || root instanceof NoSuchResourceException,
                api -> {
                    api.alterTable(Definitions.identifier(name), changes);
                    return true;
                });
    }

    /** The server takes no condition with a change, so one writer could narrow a type that another has widened. */
    @Override
    public InletOptions optionsForLoads(CatalogTable table) {
        return InferredTypes.withoutMarks(formerNames.optionsOf(table));
    }

    @Override
    public boolean drop(TableName name) {
        return entry(name).filter(RestCatalog::isDataTable).isPresent()
                && server.ask("drop " + name, api -> {
                    api.dropTable(Definitions.identifier(name));
                    return true;
                });
    }

    private Map<String, String> settings() {
        return server.ask("read the settings", api -> api.options().toMap());
    }

    /** A 404 that names nothing may come from a proxy, and must not pass for a dropped table. */
    private Optional<GetTableResponse> entry(TableName name) {
        return server.ask("find " + name, api -> {
            try {
                return Optional.of(api.getTable(Definitions.identifier(name)));
            } catch (NoSuchResourceException missing) {
                if (missing.resourceType() != null && TABLE_MISSING.contains(missing.resourceType())) {
                    return Optional.empty();
                }
                throw missing;
            }
        });
    }

    private static boolean isDataTable(GetTableResponse entry) {
        return DATA_TABLES.contains(new CoreOptions(entry.getSchema().options()).type());
    }

    private static boolean isRefusal(Throwable root) {
        return root instanceof BadRequestException || root instanceof NotImplementedException;
    }
}
