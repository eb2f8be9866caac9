package dev.inlet.paimon;

import dev.inlet.paimon.catalog.Metastore;
import dev.inlet.port.Catalog;
import dev.inlet.port.CatalogAccess;
import dev.inlet.port.CatalogTable;
import dev.inlet.port.ObjectStore;
import dev.inlet.port.Outage;
import dev.inlet.port.Stores;
import dev.inlet.table.InletOptions;
import dev.inlet.table.InvalidTable;
import dev.inlet.table.TableName;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.schema.SchemaChange;

/** The catalog that Paimon's options describe. Without any, it is the filesystem catalog under {@code warehouse/}. */
public final class PaimonCatalog implements Catalog {
    private record Literal(Map<String, String> written) implements CatalogAccess {
        @Override
        public Map<String, String> current() {
            return written;
        }

        @Override
        public String redact(String text) {
            return text;
        }
    }

    private final Catalog catalog;

    /** For options that hold no secret, and tables that all lie in this store. */
    public PaimonCatalog(ObjectStore store, Map<String, String> options) {
        this(store, new Literal(options), (folder, unused) -> {
            throw new InvalidTable(folder + " lies outside " + store.root() + ", which is all that this host may use.");
        });
    }

    /** Options that cannot be right are refused here, by {@link InvalidTable}. */
    public PaimonCatalog(ObjectStore home, CatalogAccess access, Stores others) {
        this.catalog = Metastore.open(home, access, others);
    }

    @Override
    public Optional<CatalogTable> find(TableName name) {
        return catalog.find(name);
    }

    @Override
    public List<TableName> list() {
        return catalog.list();
    }

    @Override
    public List<TableName> list(Consumer<Outage> passedOver) {
        return catalog.list(passedOver);
    }

    @Override
    public Map<String, Long> takeRequestCounts() {
        return catalog.takeRequestCounts();
    }

    @Override
    public Map<String, String> tableDefaults() {
        return catalog.tableDefaults();
    }

    @Override
    public boolean create(TableName name, Schema schema) {
        return catalog.create(name, schema);
    }

    @Override
    public void alter(TableName name, List<SchemaChange> changes) {
        catalog.alter(name, changes);
    }

    @Override
    public boolean alterIfUnchanged(CatalogTable seen, List<SchemaChange> changes) {
        return catalog.alterIfUnchanged(seen, changes);
    }

    @Override
    public InletOptions optionsForLoads(CatalogTable table) {
        return catalog.optionsForLoads(table);
    }

    @Override
    public boolean drop(TableName name) {
        return catalog.drop(name);
    }

    @Override
    public void close() {
        catalog.close();
    }
}
