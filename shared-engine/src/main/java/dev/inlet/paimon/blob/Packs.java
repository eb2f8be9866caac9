package dev.inlet.paimon.blob;

import dev.inlet.paimon.StoreFileIO;
import dev.inlet.port.CatalogTable;
import dev.inlet.port.Outage;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import org.apache.paimon.blob.ManagedBlobReferenceFile;
import org.apache.paimon.fs.Path;
import org.apache.paimon.table.FileStoreTable;

/**
 * The packs that hold the payloads of a primary-key table. No manifest names them: each data file has a sidecar that
 * lists those it points into, and several files may share one.
 */
public final class Packs {
    private final StoreFileIO files;
    private final String dataFolder;
    private final int depth;

    public Packs(CatalogTable table) {
        FileStoreTable paimon = (FileStoreTable) table.paimon();
        files = StoreFileIO.of(table);
        dataFolder = files.key(paimon.store().pathFactory().dataFilePath()) + "/";
        depth = paimon.partitionKeys().size() + 2;
    }

    public static boolean isSidecar(String key) {
        return key.endsWith(ManagedBlobReferenceFile.REFERENCE_FILE_SUFFIX);
    }

    /** The keys of the packs that the sidecars among these keys list. */
    public List<String> listedIn(Collection<String> keys) {
        return keys.stream()
                .filter(Packs::isSidecar)
                .flatMap(sidecar -> listedIn(sidecar).stream())
                .distinct()
                .toList();
    }

    /** Throws {@link UnreadableSidecar} if it is missing, damaged or of a later version. */
    public List<String> listedIn(String sidecar) {
        try {
            return ManagedBlobReferenceFile.read(files, files.path(sidecar)).stream()
                    .map(pack -> keyOf(pack.toString()))
                    .toList();
        } catch (IOException error) {
            Outage.behind(error).ifPresent(outage -> {
                throw outage;
            });
            throw new UnreadableSidecar(
                    sidecar + (error instanceof FileNotFoundException ? " is missing" : " is damaged"));
        }
    }

    /**
     * The key of a pack that a descriptor or a sidecar names. They hold absolute addresses, which a copy or a move of the
     * warehouse outdates, so only the partition, the bucket and the name are taken. It never lies outside the table.
     */
    public String keyOf(String uri) {
        List<String> segments = List.of(new Path(uri).toUri().getPath().split("/", -1));
        List<String> tail = segments.subList(Math.max(0, segments.size() - depth), segments.size());
        if (tail.contains("..") || tail.contains("")) {
            throw new IllegalStateException(uri + " is not the address of a pack");
        }
        return dataFolder + String.join("/", tail);
    }

    public static final class UnreadableSidecar extends RuntimeException {
        private static final long serialVersionUID = 1;

        UnreadableSidecar(String message) {
            super(message);
        }
    }
}
