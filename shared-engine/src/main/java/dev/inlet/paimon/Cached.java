package dev.inlet.paimon;

import dev.inlet.paimon.cache.RoutedStore;
import dev.inlet.port.CatalogTable;
import dev.inlet.port.ObjectStore;
import java.util.function.UnaryOperator;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.FileStoreTableFactory;

/**
 * The way to a table's cache, for code that moves rows. A table as the catalog gives it reaches only the origin, so code
 * that decides by whether a file exists has nothing to remember. With routing off, each method gives back what it got.
 */
public final class Cached {
    private Cached() {}

    /** The table with Paimon's requests routed. Its {@link CatalogTable#store} is still the origin. */
    public static CatalogTable table(CatalogTable table) {
        FileStoreTable paimon = (FileStoreTable) table.paimon();
        if (!(paimon.fileIO() instanceof StoreFileIO files)) {
            return table;
        }
        StoreFileIO routed = files.through(UnaryOperator.identity());
        return routed == files
                ? table
                : table.with(FileStoreTableFactory.create(
                        routed, paimon.location(), paimon.schema(), paimon.catalogEnvironment()));
    }

    /** For reading the table's own files without Paimon. */
    public static ObjectStore store(CatalogTable table) {
        return files(table).routed();
    }

    public static StoreFileIO files(CatalogTable table) {
        return StoreFileIO.of(table).through(UnaryOperator.identity());
    }

    /** For a commit: manifests are read and written by their routes, and every question goes to the origin. */
    static StoreFileIO contents(FileStoreTable table) {
        return ((StoreFileIO) table.fileIO()).through(RoutedStore::forContents);
    }
}
