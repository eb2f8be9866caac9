package dev.inlet.paimon;

import java.io.IOException;
import java.util.stream.LongStream;
import org.apache.paimon.fs.FileStatus;
import org.apache.paimon.fs.Path;
import org.apache.paimon.schema.TableSchema;
import org.apache.paimon.table.FileStoreTable;

/**
 * A table's files for the length of one commit, with its schemas as they were when the table was opened. Paimon would
 * look them up again in four requests, and the gate before the snapshot does that anyway.
 */
@SuppressWarnings("serial") // It never leaves this process.
final class KnownSchemaFiles extends StoreFileIO {
    private final Path folder;
    private final TableSchema schema;

    KnownSchemaFiles(FileStoreTable table) {
        super(Cached.contents(table));
        this.folder = new Path(table.location(), "schema");
        this.schema = table.schema();
    }

    @Override
    public boolean exists(Path path) {
        return path.equals(folder) || super.exists(path);
    }

    @Override
    public FileStatus[] listStatus(Path path) {
        return path.equals(folder)
                ? LongStream.rangeClosed(0, schema.id())
                        .mapToObj(id -> new Status(file(id), 0, false, 0))
                        .toArray(FileStatus[]::new)
                : super.listStatus(path);
    }

    @Override
    public String readFileUtf8(Path path) throws IOException {
        return path.equals(file(schema.id())) ? schema.toString() : super.readFileUtf8(path);
    }

    private Path file(long id) {
        return new Path(folder, "schema-" + id);
    }
}
