package dev.inlet.paimon.layout;

import dev.inlet.paimon.SnapshotMark;
import dev.inlet.paimon.write.block.Dictionary;
import dev.inlet.port.CatalogTable;
import dev.inlet.rows.BadInput;
import dev.inlet.rows.Fault;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.sink.CommitMessage;
import org.apache.paimon.table.sink.CommitMessageImpl;
import org.apache.paimon.utils.InternalRowPartitionComputer;

/**
 * The keys of a key-dynamic table in the partitions that an overwrite keeps. An overwrite leaves those partitions alone,
 * so it must bring none of these keys.
 */
public final class KeptKeys {
    private static final int MAX_SHOWN = 100;

    private final FileStoreTable table;
    private final PartContext context;
    private final StoredKeys kept;
    private final long memoryBytes;
    private Dictionary.OfBytes brought = new Dictionary.OfBytes();

    /** Takes the context of the overwrite's writer, which builds on no stored keys. */
    public KeptKeys(
            CatalogTable table,
            PartContext context,
            SnapshotMark snapshot,
            Collection<BinaryRow> replaced,
            long memoryBytes) {
        this.table = (FileStoreTable) table.paimon();
        this.context = context;
        this.memoryBytes = memoryBytes;
        this.kept = new StoredKeys(this.table, new PartContext(0, 0, 1, 0, snapshot, List.of(), context.pulse()));
        kept.include(List.of());
        kept.forget(replaced);
    }

    /** Throws {@link BadInput} if the overwrite's files hold one. It looks up as many keys at a time as memory takes. */
    public void requireNoneIn(List<CommitMessage> written) {
        KeyRanges ranges = KeyRanges.ofFiles(
                table,
                written.stream()
                        .flatMap(message -> ((CommitMessageImpl) message).newFilesIncrement().newFiles().stream())
                        .toList());
        if (!kept.mayHold(ranges)) {
            return;
        }
        StoredKeys loaded = new StoredKeys(table, context);
        loaded.include(written);
        try {
            loaded.scan(ranges, bucket -> key -> {
                brought.idOf(key);
                if (brought.memory() > memoryBytes / 2) {
                    lookUp(ranges);
                }
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        lookUp(ranges);
    }

    private void lookUp(KeyRanges ranges) {
        try {
            kept.scan(ranges, bucket -> key -> {
                if (brought.find(key) >= 0) {
                    throw new BadInput(
                            Fault.ofFile(
                                    "The key " + shown(key, table.primaryKeys()) + " lives in the partition "
                                            + shown(bucket.partition(), table.partitionKeys())
                                            + ", which this overwrite does not replace, so it would be there twice.",
                                    "Replace that partition too, or remove the key with \"inlet delete\" and run \"inlet retry\"."));
                }
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        brought = new Dictionary.OfBytes();
    }

    private static String shortened(String value) {
        return value.length() <= MAX_SHOWN ? value : value.substring(0, MAX_SHOWN) + "…";
    }

    private String shown(BinaryRow values, List<String> columns) {
        return new InternalRowPartitionComputer(
                        "null", table.rowType().project(columns), columns.toArray(String[]::new), false)
                .generatePartValues(values).entrySet().stream()
                        .map(value -> value.getKey() + "=" + shortened(value.getValue()))
                        .collect(Collectors.joining(", "));
    }
}
