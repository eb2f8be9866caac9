package dev.inlet.stack;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.S3Object;

class SourceTest extends OnStack {
    private void land(String key, String row) {
        stack.administrator.putObject(
                request -> request.bucket(LocalStack.SOURCE_BUCKET).key(key),
                RequestBody.fromString("id,value\n" + row + "\n"));
    }

    /** The operator of other tests sweeps every table, and has no SourcePolicy. */
    @AfterEach
    void dropTable() {
        stack.host.catalog().drop(table.name());
    }

    @Test
    void anExistingBucketIsBackfilledAndThenFollowedByItsEvents() {
        land("exports/old.csv", "1,old");
        land("exports/notes.txt", "no rows");
        table.create(StackTable.idAndValue()
                .option("inlet.source", "s3://" + LocalStack.SOURCE_BUCKET + "/exports")
                .option("inlet.include", "*.csv"));

        table.sweep();
        Await.until("the old file is loaded", () -> table.states().equals(List.of("loaded")));
        land("exports/a b+c.csv", "2,live");
        stack.invoke("write", """
                {"detail-type": "Object Created", "detail": {"bucket": {"name": "%s"}, "object": {"key": "exports/a b+c.csv"}}}""".formatted(LocalStack.SOURCE_BUCKET));
        stack.awaitQuiet();

        assertThat(table.rows()).containsExactlyInAnyOrder("1,old", "2,live");
        assertThat(stack.administrator
                        .listObjectsV2(request ->
                                request.bucket(LocalStack.SOURCE_BUCKET).prefix("exports/"))
                        .contents())
                .extracting(S3Object::key)
                .containsExactly("exports/a b+c.csv", "exports/notes.txt", "exports/old.csv");
    }
}
