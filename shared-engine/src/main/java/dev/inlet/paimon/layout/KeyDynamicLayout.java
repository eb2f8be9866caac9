package dev.inlet.paimon.layout;

import dev.inlet.table.InvalidTable;
import java.util.Optional;
import org.apache.paimon.table.FileStoreTable;

/** Dynamic buckets, and keys that may move between partitions. */
record KeyDynamicLayout(FileStoreTable table) implements TableLayout {
    @Override
    public boolean ordered() {
        return true;
    }

    @Override
    public boolean indexed() {
        return true;
    }

    @Override
    public Optional<String> refusal() {
        return Optional.of(
                "it has dynamic buckets, and keys that may move between partitions. Create the table with a fixed number of buckets, such as the option bucket: 4, and with every partition column in its primary key.");
    }

    @Override
    public BucketRouting routing() {
        throw new InvalidTable(refusal().orElseThrow());
    }
}
