package dev.inlet.paimon.catalog;

import dev.inlet.paimon.StoreFileIO;
import dev.inlet.port.ObjectVersion;
import java.io.FileNotFoundException;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.paimon.fs.Path;
import org.apache.paimon.schema.SchemaManager;
import org.apache.paimon.schema.TableSchema;
import org.apache.paimon.shade.jackson2.com.fasterxml.jackson.core.JsonProcessingException;

/** The schemas in a table's folder. */
record SchemaFiles(StoreFileIO files, Path table) {
    private static final Pattern NAME = Pattern.compile(".*/schema-\\d{1,18}");

    /**
     * The incarnation of the table that began with this schema. The time is in the file, so it survives a copy of the
     * warehouse, and a move to another kind of catalog.
     */
    static String incarnationOf(TableSchema first) {
        return Long.toString(first.timeMillis());
    }

    /** Oldest first, by one listing. */
    List<ObjectVersion> list() {
        return files.store().children(folder()).objects().stream()
                .filter(file -> NAME.matcher(file.key()).matches())
                .sorted(Comparator.comparingLong(
                        file -> Long.parseLong(file.key().substring(file.key().lastIndexOf('-') + 1))))
                .toList();
    }

    TableSchema read(ObjectVersion schema) throws FileNotFoundException {
        try {
            return SchemaManager.tryFromPath(files, files.path(schema.key()));
        } catch (UncheckedIOException error) {
            if (error.getCause() instanceof JsonProcessingException notJson) {
                throw new UncheckedIOException(
                        "The schema file " + schema.key() + " is damaged, and must be restored", notJson);
            }
            throw error;
        }
    }

    SchemaManager manager() {
        return new SchemaManager(files, table);
    }

    String folder() {
        return files.key(table) + "/schema/";
    }
}
