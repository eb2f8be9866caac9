package dev.inlet.paimon.layout;

import dev.inlet.table.InvalidTable;
import java.util.Optional;
import org.apache.paimon.table.FileStoreTable;

/** Buckets that are added as keys arrive, with an index of the keys' hashes in each. */
record HashDynamicLayout(FileStoreTable table) implements TableLayout {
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
                "it has a primary key and dynamic buckets. Create the table with a fixed number of buckets, such as the option bucket: 4.");
    }

    @Override
    public BucketRouting routing() {
        throw new InvalidTable(refusal().orElseThrow());
    }
}
