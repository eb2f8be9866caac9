package dev.inlet.paimon.catalog;

import dev.inlet.paimon.StoreFileIO;
import dev.inlet.paimon.define.FormerNames;
import dev.inlet.port.Catalog;
import dev.inlet.port.CatalogTable;
import dev.inlet.port.ObjectVersion;
import dev.inlet.port.Outage;
import dev.inlet.table.InletOptions;
import dev.inlet.table.InvalidTable;
import dev.inlet.table.TableName;
import java.io.FileNotFoundException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.apache.paimon.catalog.CatalogUtils;
import org.apache.paimon.fs.Path;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.schema.SchemaChange;
import org.apache.paimon.schema.SchemaManager;
import org.apache.paimon.schema.TableSchema;
import org.apache.paimon.table.CatalogEnvironment;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.FileStoreTableFactory;
import org.apache.paimon.utils.LazyField;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A catalog whose tables are what their folders say: filesystem, JDBC or Hive. Finding a table costs one listing, and
 * its schema files are read again only when that shows a change.
 *
 * <p>Paimon's own catalogs undo a change of the files when their server's reply is lost, though a writer may have built
 * on it by then. Here the files change first and stay, and the registry is brought up to them.
 */
final class FolderCatalog implements Catalog {
    private static final Logger LOG = LoggerFactory.getLogger(FolderCatalog.class);

    private record Known(ObjectVersion first, ObjectVersion latest, String incarnation, TableSchema current) {}

    private final FormerNames formerNames = new FormerNames();
    private final BucketHistory buckets = new BucketHistory();
    private final Registry registry;
    private final TableFiles files;
    private final Map<String, String> tableDefaults;
    private final Map<TableName, Known> known = new ConcurrentHashMap<>();

    FolderCatalog(Registry registry, TableFiles files, Map<String, String> options) {
        this.registry = registry;
        this.files = files;
        this.tableDefaults = Map.copyOf(CatalogUtils.tableDefaultOptions(options));
    }

    @Override
    public Optional<CatalogTable> find(TableName name) {
        Optional<CatalogTable> table = schemasOf(name).flatMap(schemas -> read(name, schemas));
        if (table.isEmpty()) {
            known.remove(name);
        }
        return table;
    }

    private Optional<CatalogTable> read(TableName name, SchemaFiles schemas) {
        List<ObjectVersion> listed = schemas.list();
        if (listed.isEmpty()) {
            return Optional.empty();
        }
        ObjectVersion first = listed.get(0);
        ObjectVersion latest = listed.get(listed.size() - 1);
        Known table = known.get(name);
        if (table == null || !table.first().equals(first) || !table.latest().equals(latest)) {
            try {
                TableSchema current = schemas.read(latest);
                TableSchema original = first.equals(latest) ? current : schemas.read(first);
                table = new Known(first, latest, SchemaFiles.incarnationOf(original), current);
            } catch (FileNotFoundException dropped) {
                return Optional.empty();
            }
            known.put(name, table);
        }
        return Optional.of(open(name, schemas, table));
    }

    /** Opens the table anew each time, because Paimon's table objects are not safe for many threads. */
    private CatalogTable open(TableName name, SchemaFiles schemas, Known table) {
        CatalogEnvironment environment = registry instanceof Folders
                ? Definitions.plainEnvironment(name)
                : new LockedCommit(name, schemas.table(), table.current(), registry);
        StoreFileIO io = files.of(schemas, table.incarnation(), table.current());
        FileStoreTable paimon = FileStoreTableFactory.create(io, schemas.table(), table.current(), environment);
        return new CatalogTable(name, table.incarnation(), table.current().id(), paimon, buckets);
    }

    @Override
    public List<TableName> list() {
        return list(Listing::log);
    }

    @Override
    public List<TableName> list(Consumer<Outage> passedOver) {
        return Listing.of(registry.databases(), registry::tables, passedOver);
    }

    @Override
    public Map<String, Long> takeRequestCounts() {
        return files.takeRequestCounts();
    }

    @Override
    public Map<String, String> tableDefaults() {
        return tableDefaults;
    }

    @Override
    public boolean create(TableName name, Schema schema) {
        if (exists(name)) {
            return false;
        }
        Schema complete = Definitions.complete(name, schema, tableDefaults);
        SchemaFiles schemas = schemasAt(registry.placeFor(name));
        boolean written = registry.locked(name, schemas.table(), () -> writeFirst(name, schemas, complete));
        if (!written && exists(name)) {
            return false;
        }
        // A schema that is not ours was left by a create that was cut short, or is a rival's that is under way.
        if (!written && hasSnapshots(schemas) && !exists(name)) {
            throw new InvalidTable("The catalog has no table " + name + ", but " + schemas.table()
                    + " holds one. Register it with Paimon's repair procedure, or move it away.");
        }
        try {
            registry.record(name);
        } catch (InvalidTable refusal) {
            if (written && !exists(name)) {
                schemas.files().deleteFolder(schemas.folder());
            }
            throw refusal;
        }
        return written;
    }

    private static boolean writeFirst(TableName name, SchemaFiles schemas, Schema schema) {
        try {
            schemas.manager().createTable(schema);
            return true;
        } catch (Exception refusal) {
            if (Outage.behind(refusal).isEmpty() && !schemas.list().isEmpty()) {
                return false;
            }
            throw Definitions.explain(name, refusal);
        }
    }

    @Override
    public void alter(TableName name, List<SchemaChange> changes) {
        SchemaFiles schemas = schemasOf(name).orElseThrow(() -> new InvalidTable("There is no table " + name + "."));
        registry.locked(name, schemas.table(), () -> {
            try {
                return schemas.manager().commitChanges(changes);
            } catch (Exception refusal) {
                throw Definitions.explain(name, refusal);
            }
        });
        recordAltered(name);
    }

    /** The next schema's file is created only if there is none, where Paimon's own way would try again on top of it. */
    @Override
    public boolean alterIfUnchanged(CatalogTable seen, List<SchemaChange> changes) {
        TableName name = seen.name();
        Optional<SchemaFiles> found = schemasOf(name).filter(schemas -> isUnchanged(seen));
        boolean altered = found.isPresent()
                && registry.locked(name, found.get().table(), () -> createNext(seen, found.get(), changes));
        if (altered) {
            recordAltered(name);
        }
        return altered;
    }

    private static boolean createNext(CatalogTable seen, SchemaFiles schemas, List<SchemaChange> changes) {
        try {
            return schemas.manager()
                    .commit(SchemaManager.generateTableSchema(
                            schemas.manager().schema(seen.schemaId()),
                            changes,
                            new LazyField<>(() -> hasSnapshots(schemas)),
                            new LazyField<>(() -> Definitions.identifier(seen.name()))));
        } catch (Exception refusal) {
            throw Definitions.explain(seen.name(), refusal);
        }
    }

    @Override
    public InletOptions optionsForLoads(CatalogTable table) {
        return formerNames.optionsOf(table);
    }

    private void recordAltered(TableName name) {
        try {
            registry.record(name);
        } catch (InvalidTable refusal) {
            LOG.warn("{} is altered, but its metastore keeps the old columns: {}", name, refusal.getMessage());
        }
    }

    /** The schema goes last, so that a drop that was cut short leaves nothing for a new table to inherit. */
    @Override
    public boolean drop(TableName name) {
        Optional<SchemaFiles> found =
                schemasOf(name).filter(schemas -> !schemas.list().isEmpty());
        if (found.isEmpty()) {
            return false;
        }
        if (registry.ownsFiles(name)) {
            StoreFileIO io = found.get().files();
            String folder = io.key(found.get().table()) + "/";
            io.deleteFolder(folder + "snapshot/");
            io.store().children(folder).folders().stream()
                    .filter(child -> !child.equals(found.get().folder()))
                    .forEach(io::deleteFolder);
            io.deleteFolder(folder);
        }
        registry.forget(name);
        return true;
    }

    @Override
    public void close() {
        registry.close();
    }

    private boolean exists(TableName name) {
        return schemasOf(name).filter(schemas -> !schemas.list().isEmpty()).isPresent();
    }

    private static boolean hasSnapshots(SchemaFiles schemas) {
        String folder = schemas.files().key(schemas.table()) + "/snapshot/";
        return !schemas.files().store().list(folder, "").objects().isEmpty();
    }

    private Optional<SchemaFiles> schemasOf(TableName name) {
        return registry.locate(name).map(this::schemasAt);
    }

    private SchemaFiles schemasAt(Path location) {
        return new SchemaFiles(files.at(location), location);
    }
}
