package dev.inlet.paimon.catalog;

import dev.inlet.port.Outage;
import dev.inlet.table.InvalidTable;
import dev.inlet.table.TableName;
import java.util.HashMap;
import java.util.Map;
import org.apache.paimon.catalog.CatalogUtils;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.table.CatalogEnvironment;

/** What all catalogs do alike with a table's name and schema. */
final class Definitions {
    private Definitions() {}

    static Identifier identifier(TableName name) {
        return Identifier.create(name.database(), name.table());
    }

    /** For a table whose files are all there is to it. */
    static CatalogEnvironment plainEnvironment(TableName name) {
        return new CatalogEnvironment(identifier(name), null, null, null, null, null, false, false);
    }

    /** The schema of a new table, with the catalog's defaults. */
    static Schema complete(TableName name, Schema schema, Map<String, String> defaults) {
        Map<String, String> options = new HashMap<>(defaults);
        options.putAll(schema.options());
        try {
            Schema complete = new Schema(
                    schema.fields(), schema.partitionKeys(), schema.primaryKeys(), options, schema.comment());
            CatalogUtils.validateCreateTable(complete, false);
            return complete;
        } catch (RuntimeException refusal) {
            throw explain(name, refusal);
        }
    }

    static RuntimeException explain(TableName name, Exception refusal) {
        return Outage.behind(refusal)
                .map(RuntimeException.class::cast)
                .orElseGet(() -> new InvalidTable(
                        "Paimon refuses " + name + ": " + rootOf(refusal).getMessage()));
    }

    static InvalidTable otherKind(TableName name) {
        return new InvalidTable(
                "The catalog has something named " + name + " that is not a Paimon table. Choose" + " another name.");
    }

    static Throwable rootOf(Throwable error) {
        Throwable root = error;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        return root;
    }
}
