package dev.inlet.paimon.layout;

import dev.inlet.table.InvalidTable;
import java.util.Optional;
import org.apache.paimon.table.FileStoreTable;

/** Rows wait outside the buckets until a compaction puts them there. */
record PostponeLayout(FileStoreTable table) implements TableLayout {
    @Override
    public boolean ordered() {
        return true;
    }

    @Override
    public Optional<String> refusal() {
        return Optional.of(
                "it postpones the choice of buckets (bucket: -2). Create the table with a fixed number of buckets, such as the option bucket: 4.");
    }

    @Override
    public BucketRouting routing() {
        throw new InvalidTable(refusal().orElseThrow());
    }
}
