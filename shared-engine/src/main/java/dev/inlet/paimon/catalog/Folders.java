package dev.inlet.paimon.catalog;

import dev.inlet.paimon.StoreFileIO;
import dev.inlet.port.Outage;
import dev.inlet.table.TableName;
import java.util.List;
import java.util.Optional;
import org.apache.paimon.fs.Path;

/** Paimon's filesystem catalog, in which the warehouse's folders are the only record. */
record Folders(TableFiles files) implements Registry {
    private static final String DATABASE_SUFFIX = ".db";

    @Override
    public Optional<Path> locate(TableName name) {
        return Optional.of(placeFor(name));
    }

    @Override
    public List<String> databases() {
        return namesIn(files.warehouse()).stream()
                .filter(name -> name.endsWith(DATABASE_SUFFIX))
                .map(name -> name.substring(0, name.length() - DATABASE_SUFFIX.length()))
                .toList();
    }

    @Override
    public List<String> tables(String database) {
        Path folder = folderOf(database);
        return namesIn(folder).stream()
                .filter(table -> TableName.isValid(table) && mayBeTable(new Path(folder, table)))
                .toList();
    }

    @Override
    public Path placeFor(TableName name) {
        return new Path(folderOf(name.database()), name.table());
    }

    /** A folder that cannot be read is listed, so that whoever opens it reports that, and goes on to the next. */
    private boolean mayBeTable(Path folder) {
        try {
            return !new SchemaFiles(files.at(folder), folder).list().isEmpty();
        } catch (Outage denied) {
            return true;
        }
    }

    private Path folderOf(String database) {
        return new Path(files.warehouse(), database + DATABASE_SUFFIX);
    }

    private List<String> namesIn(Path folder) {
        StoreFileIO io = files.at(folder);
        String key = io.key(folder);
        String prefix = key.isEmpty() ? "" : key + "/";
        return io.store().children(prefix).folders().stream()
                .map(child -> child.substring(prefix.length(), child.length() - 1))
                .toList();
    }
}
