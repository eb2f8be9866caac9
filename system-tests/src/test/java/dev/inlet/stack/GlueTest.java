package dev.inlet.stack;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.services.glue.GlueClient;

class GlueTest extends OnStack {
    @Test
    void theCommitFunctionRegistersTheTableWithinItsRole() {
        table.create(StackTable.idAndValue().option("inlet.iceberg", "glue"));

        table.drop("a.csv", "1,a");
        Await.until("a.csv is loaded", () -> !table.rows().isEmpty());
        stack.awaitQuiet();

        try (GlueClient glue = GlueClient.builder()
                .endpointOverride(stack.endpoint())
                .credentialsProvider(() -> AwsBasicCredentials.create("test", "test"))
                .build()) {
            String file = glue.getTable(request -> request.databaseName("test")
                            .name(table.name().table().toLowerCase(Locale.ROOT)))
                    .table()
                    .parameters()
                    .get("metadata_location");
            String key = file.substring(stack.host.store().root().length());
            assertThat(stack.administrator
                            .getObjectAsBytes(request ->
                                    request.bucket(stack.resources.bucket()).key(key))
                            .asString(StandardCharsets.UTF_8))
                    .contains("\"total-records\":\"1\"");
        }
    }
}
