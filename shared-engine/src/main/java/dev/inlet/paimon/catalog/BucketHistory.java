package dev.inlet.paimon.catalog;

import dev.inlet.port.CatalogTable;
import dev.inlet.table.TableName;
import java.io.FileNotFoundException;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.paimon.schema.SchemaManager;
import org.apache.paimon.table.FileStoreTable;

/** The bucket counts in the earlier schemas of a catalog's tables. It reads each schema once. Safe for many threads. */
final class BucketHistory implements CatalogTable.History {
    /** With more than this unread, looking at the table's manifests is the shorter way. */
    private static final int MAX_SCHEMAS = 500;

    private final Map<TableName, Seen> seen = new ConcurrentHashMap<>();

    /** @param counts those of all the schemas before this one */
    private record Seen(String incarnation, long schemaId, Set<Integer> counts) {}

    @Override
    public boolean mayHaveHadOtherBuckets(CatalogTable table) {
        Seen known = seen.get(table.name());
        if (known == null || !known.incarnation().equals(table.incarnation())) {
            known = new Seen(table.incarnation(), 0, Set.of());
        }
        if (table.schemaId() - known.schemaId() > MAX_SCHEMAS) {
            return true;
        }
        FileStoreTable paimon = (FileStoreTable) table.paimon();
        Set<Integer> counts = new HashSet<>(known.counts());
        for (long id = known.schemaId(); id < table.schemaId(); id++) {
            try {
                counts.add(SchemaManager.tryFromPath(
                                paimon.fileIO(), paimon.schemaManager().toSchemaPath(id))
                        .numBuckets());
            } catch (FileNotFoundException unknown) {
                return true;
            }
        }
        seen.put(table.name(), new Seen(table.incarnation(), Math.max(known.schemaId(), table.schemaId()), counts));
        return counts.stream().anyMatch(count -> count != paimon.schema().numBuckets());
    }
}
