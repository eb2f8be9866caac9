package dev.inlet.paimon.rewrite;

import java.util.List;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.table.sink.CommitMessage;

/** Work on data files that is cut into tasks, which any invocations can run in any order. */
public interface Rewrite {
    /**
     * What a task has made.
     *
     * @param rows those that a statement has changed
     */
    record Done(List<CommitMessage> messages, long rows) {}

    static long bytesOf(CommitMessage task) {
        return Sections.inputsOf(task).stream()
                .mapToLong(DataFileMeta::fileSize)
                .sum();
    }

    /**
     * Finds the tasks. It writes nothing.
     *
     * @throws dev.inlet.rows.BadInput if the work cannot be done as the table stands
     */
    List<CommitMessage> plan();

    /** If it throws, it has deleted the files that it wrote for this task, unless the store is out. */
    Done run(CommitMessage task);
}
