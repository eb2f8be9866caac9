package dev.inlet.paimon.layout;

import java.io.IOException;
import java.util.List;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.table.sink.CommitMessage;

/** Where a routing sends rows: the buckets of one writer. */
public interface Buckets {
    /** Takes no more rows than one load of a block has. The caller reuses what it gives. */
    void add(PartitionedRows rows, int[] bucketOfRow) throws IOException;

    /** Writes all rows to files, and describes every file so far, each bucket's in the order of their rows. */
    List<CommitMessage> closeFiles() throws IOException;

    /** The heap that rows may take while they wait. */
    long bufferBytes();

    /** For further files, which share the fate of the data files if the writer fails. */
    FileIO files();
}
