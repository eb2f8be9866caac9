package dev.inlet.stack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlet.catalog.HiveServer;
import dev.inlet.command.Shell;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.ResourceLock;
import software.amazon.awssdk.services.secretsmanager.SecretsManagerClient;

/** The packaged functions, held to their roles, on a Hive metastore that a secret names and a bucket of another's. */
@Tag("long")
@ResourceLock("stack")
class OtherCatalogTest {
    private static final String OPTIONS = """
            {"metastore": "hive", "uri": "${secret:hive}", "warehouse": "s3://lake/paimon", "location-in-properties": true}""";

    @RegisterExtension
    final HiveServer hive = new HiveServer();

    @Test
    void theParametersGrantAllThatALoadNeeds(@TempDir Path folder) throws Exception {
        try (LocalStack stack = new LocalStack(new StackProcess(
                "other-catalog",
                Map.of("INLET_CATALOG_OPTIONS", OPTIONS),
                "CatalogSecretArn=arn:aws:secretsmanager:us-east-1:123456789012:secret:hive-*",
                "WarehouseBucket=lake",
                "WarehousePrefix=paimon/"))) {
            Map<String, String> environment = new HashMap<>(stack.process.environment);
            stack.administrator.createBucket(bucket -> bucket.bucket("lake"));
            try (SecretsManagerClient secrets = SecretsManagerClient.builder()
                    .endpointOverride(URI.create(environment.get("AWS_ENDPOINT_URL")))
                    .build()) {
                secrets.createSecret(secret -> secret.name("hive").secretString(hive.uri()));
            }
            environment.put("INLET_CATALOG_OPTIONS", OPTIONS);
            Shell shell = new Shell(folder, environment, false);

            shell.ok("load", "stacked.orders", shell.write("a.csv", "id\n1\n"), "--no-wait");
            Await.until("the load", () -> shell.ok("loads", "stacked.orders", "--json")
                    .field("state")
                    .contains("loaded"));

            assertThat(shell.rows("stacked.orders")).containsExactly("1");
            assertThat(hive.client().getAllTables("stacked")).containsExactly("orders");
            assertThat(stack.newDenials()).isEmpty();
            environment.remove("INLET_CATALOG_OPTIONS");
            assertThat(shell.run("run").exits(2).err()).contains("another catalog");
        } finally {
            hive.client().dropDatabase("stacked", false, true, true);
        }
    }
}
