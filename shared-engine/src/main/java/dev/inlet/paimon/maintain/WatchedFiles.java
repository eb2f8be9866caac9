package dev.inlet.paimon.maintain;

import dev.inlet.paimon.Cached;
import dev.inlet.paimon.StoreFileIO;
import dev.inlet.port.CatalogTable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.paimon.fs.Path;
import org.apache.paimon.fs.PositionOutputStream;
import org.apache.paimon.fs.SeekableInputStream;
import org.apache.paimon.fs.SeekableInputStreamWrapper;
import org.apache.paimon.options.Options;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.FileStoreTableFactory;

/** A table's files for long work: it shows signs of life, remembers what it creates, and can delete nothing else. */
@SuppressWarnings("serial") // It never leaves this process.
public final class WatchedFiles extends StoreFileIO {
    private final FileStoreTable table;
    private final Runnable pulse;
    private final Set<String> created = ConcurrentHashMap.newKeySet();

    public WatchedFiles(CatalogTable table, Runnable pulse) {
        super(Cached.files(table));
        this.table = (FileStoreTable) table.paimon();
        this.pulse = pulse;
    }

    /** The table on these files, with other options. */
    public FileStoreTable open(Map<String, String> options) {
        return FileStoreTableFactory.create(
                this, table.location(), table.schema(), Options.fromMap(options), table.catalogEnvironment());
    }

    public void forgetCreated() {
        created.clear();
    }

    public void deleteCreated() {
        store().delete(List.copyOf(created));
    }

    @Override
    public SeekableInputStream newInputStream(Path path) throws IOException {
        return new SeekableInputStreamWrapper(super.newInputStream(path)) {
            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                pulse.run();
                return super.read(bytes, offset, length);
            }
        };
    }

    @Override
    public PositionOutputStream newOutputStream(Path path, boolean overwrite) {
        pulse.run();
        created.add(key(path));
        return super.newOutputStream(path, overwrite);
    }

    @Override
    public boolean delete(Path path, boolean recursive) {
        return !created.contains(key(path)) || super.delete(path, false);
    }
}
