package dev.inlet.paimon.write;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.FileStore;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.operation.FileStoreWrite;
import org.apache.paimon.options.MemorySize;
import org.apache.paimon.table.FileStoreTable;

/** Paimon's own writer of buckets, below its table writer, set up to only write files within a bound on memory. */
public final class PaimonWrites {
    private PaimonWrites() {}

    /** The options for the writer's copy of a table. */
    public static Map<String, String> options(CoreOptions given, long memoryBytes) {
        Map<String, String> options = new HashMap<>(BlobRows.writerOptions(given));
        options.put(CoreOptions.WRITE_ONLY.key(), "true");
        options.put(CoreOptions.ASYNC_FILE_WRITE.key(), "false");
        options.put(CoreOptions.WRITE_BUFFER_FOR_APPEND.key(), "false");
        options.put(CoreOptions.WRITE_BUFFER_SPILLABLE.key(), "false");
        // The sort buffer takes its pages only as it fills.
        options.put(CoreOptions.WRITE_BUFFER_SIZE.key(), Long.toString(memoryBytes * 3 / 4));
        MemorySize rowGroup = given.toConfiguration().get(CoreOptions.FILE_BLOCK_SIZE);
        if (rowGroup == null || rowGroup.getBytes() > memoryBytes / 5) {
            options.put(CoreOptions.FILE_BLOCK_SIZE.key(), Long.toString(memoryBytes / 5));
        }
        return options;
    }

    /** A writer that is restored from a state reads no snapshot, and takes its sequence number from that state. */
    @SuppressWarnings("unchecked")
    public static <T> FileStoreWrite<T> start(
            FileStoreTable table, String name, BinaryRow partition, int bucket, long firstSequence) {
        FileStoreWrite<T> started = ((FileStore<T>) table.store()).newWrite(name, 0);
        started.restore(
                List.of(new EmptyBucket<>(partition, bucket, table.coreOptions().bucket(), firstSequence - 1)));
        return started;
    }

    private static final class EmptyBucket<T> extends FileStoreWrite.State<T> {
        EmptyBucket(BinaryRow partition, int bucket, int totalBuckets, long lastSequence) {
            super(partition, bucket, totalBuckets, 0, Long.MIN_VALUE, List.of(), lastSequence, null, null, null, null);
        }
    }
}
