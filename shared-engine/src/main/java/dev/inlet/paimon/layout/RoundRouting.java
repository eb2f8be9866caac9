package dev.inlet.paimon.layout;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.paimon.table.sink.CommitMessage;

/**
 * Routes rows whose buckets depend on the keys that the table has. It holds rows until memory is full, and then looks
 * up just their keys in one pass over the table's. So memory follows the writer's share, and never the table's size.
 */
abstract class RoundRouting implements Routing {
    final Buckets buckets;

    RoundRouting(Buckets buckets) {
        this.buckets = buckets;
    }

    /** Keeps a copy of the rows that are this writer's. */
    abstract void hold(PartitionedRows rows);

    /** The heap that the held rows take, with all that their round will need; 0 if there are none. */
    abstract long memory();

    /** Passes all held rows on to their buckets, and forgets them. */
    abstract void passOn() throws IOException;

    /** Describes the files that it has written itself. */
    List<CommitMessage> ownFiles() {
        return List.of();
    }

    @Override
    public final void route(PartitionedRows rows) throws IOException {
        hold(rows);
        if (memory() > buckets.bufferBytes()) {
            passOn();
            // The next round needs the memory that the buckets now fill.
            buckets.closeFiles();
        }
    }

    @Override
    public final void flush() throws IOException {
        if (memory() > 0) {
            passOn();
        }
    }

    @Override
    public final List<CommitMessage> finish() throws IOException {
        flush();
        List<CommitMessage> messages = new ArrayList<>(buckets.closeFiles());
        messages.addAll(ownFiles());
        return messages;
    }
}
