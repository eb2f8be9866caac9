package dev.inlet.stack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlet.port.Hint;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.types.DataTypes;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Each file updates one of a few keys. The table counts a key's rows, and keeps the number of its last file. */
class ManyWritersTest extends OnStack {
    private static final int KEYS = 25;

    @BeforeEach
    void createTable() {
        table.create(Schema.newBuilder()
                .column("id", DataTypes.INT())
                .column("hits", DataTypes.INT())
                .column("file", DataTypes.INT())
                .primaryKey("id")
                .option("bucket", "2")
                .option("merge-engine", "aggregation")
                .option("fields.hits.aggregate-function", "sum")
                .option("fields.file.aggregate-function", "last_value"));
    }

    @Test
    @Tag("long")
    void eightWritersAndTwoCommittersLeaveEachRowOnceAndTheLastUpdateOfEachKey() {
        int files = 500;
        // Each is held at its first call, so that all of them certainly run at once.
        holdAll("write", LocalStack.WRITERS, "s3:ListBucketVersions");
        holdAll("commit", LocalStack.COMMITTERS, "dynamodb:GetItem");

        upload(files);
        Await.until("all writers run", () -> stack.control.running("write") == LocalStack.WRITERS);
        Await.until("all writers are held", () -> waitingFaults() == LocalStack.COMMITTERS);
        stack.control.resume();
        // The few batches' hints may all reach the first committer in one delivery.
        Await.until("a committer is held", () -> waitingFaults() < LocalStack.COMMITTERS);
        stack.host.queue().send(new Hint.Commit(table.name()));
        stack.control.awaitStrikes();
        assertThat(stack.control.running("commit")).isEqualTo(LocalStack.COMMITTERS);
        stack.control.resume();
        stack.awaitQuiet();

        assertThat(table.states()).hasSize(files).containsOnly("loaded");
        assertThat(table.rows()).containsExactlyInAnyOrderElementsOf(everyHitAndTheLastFile(files));
        assertThat(stack.engine.verify(table.name()).faults()).isEmpty();
    }

    @Test
    void filesThatWaitTogetherApplyInExactlyTheirUploadOrder() {
        int files = 200;
        stack.withoutEvents(() -> upload(files));

        table.sweep();
        stack.awaitQuiet();

        assertThat(table.rows()).containsExactlyInAnyOrderElementsOf(everyHitAndTheLastFile(files));
    }

    private static List<String> everyHitAndTheLastFile(int files) {
        return IntStream.range(files - KEYS, files)
                .mapToObj(file -> file % KEYS + "," + files / KEYS + "," + file)
                .toList();
    }

    private int waitingFaults() {
        return stack.control.state().get("waiting_faults").asInt();
    }

    private void holdAll(String function, int instances, String action) {
        IntStream.range(0, instances).forEach(i -> stack.control.strike("stop-before", function, action, ""));
    }

    private void upload(int files) {
        for (int file = 0; file < files; file++) {
            String content = "id,hits,file\n" + file % KEYS + ",1," + file + "\n";
            stack.put(table.objectKey("%04d.csv".formatted(file)), content.getBytes(UTF_8));
        }
    }
}
