package dev.inlet.paimon.define;

import dev.inlet.paimon.blob.BlobRules;
import dev.inlet.port.CatalogTable;
import dev.inlet.table.InvalidTable;
import dev.inlet.table.TableName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.paimon.catalog.Catalog;
import org.apache.paimon.catalog.CatalogUtils;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.fs.Path;
import org.apache.paimon.fs.local.LocalFileIO;
import org.apache.paimon.options.Options;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.schema.SchemaChange;
import org.apache.paimon.schema.SchemaManager;
import org.apache.paimon.schema.TableSchema;
import org.apache.paimon.table.CatalogEnvironment;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.FileStoreTableFactory;
import org.apache.paimon.utils.LazyField;

/**
 * Runs Paimon's own checks in memory, so that a dry run refuses what the real one would. Each method returns the table as
 * it would be, with no files behind it, or throws {@link InvalidTable} with Paimon's reason.
 */
public final class Rehearsal {
    private static final Path NOWHERE = new Path("file:/dev/null/rehearsal");

    private Rehearsal() {}

    public static CatalogTable create(TableName name, Schema schema) {
        try {
            CatalogUtils.validateCreateTable(schema, false);
            return imagine(name, TableSchema.create(0, schema));
        } catch (RuntimeException e) {
            throw refused(name, e);
        }
    }

    /** Applies the changes to the table, as if it had the assumed options. */
    public static CatalogTable alter(CatalogTable table, Map<String, String> assumed, List<SchemaChange> changes) {
        return alter(table, assumed, List.of(), changes);
    }

    /** The same, after earlier lists of changes, each of which makes a schema of its own. */
    public static CatalogTable alter(
            CatalogTable table,
            Map<String, String> assumed,
            List<List<SchemaChange>> earlier,
            List<SchemaChange> changes) {
        TableName name = table.name();
        TableSchema before = ((FileStoreTable) table.paimon()).schema();
        Map<String, String> options = new HashMap<>(before.options());
        options.putAll(assumed);
        boolean hasSnapshots = table.paimon().latestSnapshot().isPresent();
        try {
            TableSchema schema = before.copy(options);
            for (List<SchemaChange> round :
                    Stream.concat(earlier.stream(), Stream.of(changes)).toList()) {
                schema = SchemaManager.generateTableSchema(
                        schema,
                        round,
                        new LazyField<>(() -> hasSnapshots),
                        new LazyField<>(() -> Identifier.create(name.database(), name.table())));
            }
            return imagine(name, schema);
        } catch (RuntimeException | Catalog.ColumnAlreadyExistException | Catalog.ColumnNotExistException e) {
            throw refused(name, e);
        }
    }

    /** Opening a table validates its schema. */
    private static CatalogTable imagine(TableName name, TableSchema schema) {
        BlobRules.brokenByDefinition(schema).ifPresent(rule -> {
            throw new InvalidTable("inlet cannot write " + name + ": " + rule);
        });
        FileStoreTable table = FileStoreTableFactory.createWithoutFallbackBranch(
                LocalFileIO.create(), NOWHERE, schema, new Options(), CatalogEnvironment.empty());
        return new CatalogTable(name, "", schema.id(), table);
    }

    private static InvalidTable refused(TableName name, Exception reason) {
        return reason instanceof InvalidTable plain
                ? plain
                : new InvalidTable("Paimon refuses " + name + ": " + reason.getMessage());
    }
}
