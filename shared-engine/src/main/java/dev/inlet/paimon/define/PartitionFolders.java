package dev.inlet.paimon.define;

import dev.inlet.paimon.StoreFileIO;
import dev.inlet.port.CatalogTable;
import java.util.Optional;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.utils.FileStorePathFactory;

/** Paimon works out a partition's folder from the table's present options, so a change of those can strand its files. */
public final class PartitionFolders {
    private PartitionFolders() {}

    /** A folder with files that the changed table would look for elsewhere. An empty one is none, so a slip can be undone. */
    public static Optional<String> stranded(CatalogTable before, CatalogTable after) {
        FileStoreTable table = (FileStoreTable) before.paimon();
        FileStoreTable changed = (FileStoreTable) after.paimon();
        if (table.partitionKeys().isEmpty() || nameAlike(table.coreOptions(), changed.coreOptions())) {
            return Optional.empty();
        }
        FileStorePathFactory now = table.store().pathFactory();
        FileStorePathFactory then = changed.store().pathFactory();
        StoreFileIO files = (StoreFileIO) table.fileIO();
        return table.store().newScan().listPartitions().stream()
                .filter(partition -> !now.getPartitionString(partition).equals(then.getPartitionString(partition)))
                .filter(partition -> {
                    String folder = files.key(now.bucketPath(partition, 0).getParent()) + "/";
                    return !files.store().list(folder, "").objects().isEmpty();
                })
                .map(now::getPartitionString)
                .findFirst();
    }

    private static boolean nameAlike(CoreOptions one, CoreOptions other) {
        return one.partitionDefaultName().equals(other.partitionDefaultName())
                && one.legacyPartitionName() == other.legacyPartitionName();
    }
}
