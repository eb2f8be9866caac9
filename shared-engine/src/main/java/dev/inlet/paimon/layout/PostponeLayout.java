package dev.inlet.paimon.layout;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.io.DataIncrement;
import org.apache.paimon.table.BucketMode;
import org.apache.paimon.table.sink.CommitMessage;
import org.apache.paimon.table.sink.CommitMessageImpl;

/** Rows wait outside the buckets, as they came, until a compaction replays them into real ones. */
record PostponeLayout() implements TableLayout {
    @Override
    public boolean ordered() {
        return true;
    }

    @Override
    public boolean postpones() {
        return true;
    }

    /** Paimon puts it into the names of postponed files. */
    @Override
    public String writerName(PartContext context) {
        return "inlet-t" + context.ticket() + "-p" + context.part();
    }

    @Override
    public Routing routing(PartContext context, Buckets buckets) {
        Routing waiting = new DirectRouting(DirectRouting.Choice.always(BucketMode.POSTPONE_BUCKET), buckets);
        return new Routing() {
            @Override
            public void route(PartitionedRows rows) throws IOException {
                waiting.route(rows);
            }

            @Override
            public List<CommitMessage> finish() throws IOException {
                return waiting.finish().stream()
                        .map(message -> numbered((CommitMessageImpl) message, context.firstSequence()))
                        .toList();
            }
        };
    }

    /** Paimon numbers no postponed row. With the part's numbers in their manifest entries, the files sort in commit order. */
    private static CommitMessage numbered(CommitMessageImpl message, long firstSequence) {
        List<DataFileMeta> files = new ArrayList<>();
        long next = firstSequence;
        for (DataFileMeta file : message.newFilesIncrement().newFiles()) {
            files.add(file.assignSequenceNumber(next, next + file.rowCount() - 1));
            next += file.rowCount();
        }
        return new CommitMessageImpl(
                message.partition(),
                message.bucket(),
                message.totalBuckets(),
                new DataIncrement(files, List.of(), List.of()),
                message.compactIncrement());
    }
}
