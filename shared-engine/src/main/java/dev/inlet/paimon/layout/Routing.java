package dev.inlet.paimon.layout;

import java.io.IOException;
import java.util.List;
import org.apache.paimon.table.sink.CommitMessage;

/** Takes the rows of one writer to its {@link Buckets}, in their order. */
public interface Routing {
    /** Passes the rows on, now or later. The caller reuses what it gives. */
    void route(PartitionedRows rows) throws IOException;

    /** Passes on the rows that it holds. More may follow. */
    default void flush() throws IOException {}

    /** Passes on what is left, and describes all the writer's files. */
    List<CommitMessage> finish() throws IOException;
}
