package dev.inlet.aws;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeDefinition;
import software.amazon.awssdk.services.dynamodb.model.KeySchemaElement;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.secretsmanager.SecretsManagerClient;

/** An emulated AWS on loopback, started once for all tests. It ends with this JVM, which holds its standard input. */
public final class Moto implements BeforeEachCallback {
    private record Server(Process process, String url) {}

    private String url;

    @Override
    public void beforeEach(ExtensionContext context) {
        url = context.getRoot()
                .getStore(ExtensionContext.Namespace.GLOBAL)
                .getOrComputeIfAbsent(Server.class, key -> start(), Server.class)
                .url();
        if (url == null && "true".equals(System.getenv("CI"))) {
            throw new AssertionError("moto did not start");
        }
        if (url == null) {
            abort("Skipped: moto did not start. It needs micromamba, or Python with pip.");
        }
    }

    public String url() {
        return url;
    }

    Aws aws() {
        return new Aws(Map.of("AWS_ENDPOINT_URL", url));
    }

    public String newBucket(boolean versioned) {
        String name = "bucket-" + UUID.randomUUID();
        S3Client s3 = aws().client(aws().s3());
        s3.createBucket(request -> request.bucket(name));
        if (versioned) {
            s3.putBucketVersioning(request -> request.bucket(name).versioningConfiguration(on -> on.status("Enabled")));
        }
        return name;
    }

    /** Stores a secret, and returns its name. */
    public String newSecret(String text) {
        String name = "secret-" + UUID.randomUUID();
        aws().client(SecretsManagerClient.builder())
                .createSecret(secret -> secret.name(name).secretString(text));
        return name;
    }

    Stack stackWithNewLedger() {
        String name = "ledger-" + UUID.randomUUID();
        aws().client(DynamoDbClient.builder()).createTable(table -> table.tableName(name)
                .billingMode("PAY_PER_REQUEST")
                .attributeDefinitions(text("pk"), text("sk"))
                .keySchema(key("pk", "HASH"), key("sk", "RANGE")));
        return new Stack("test", "", name, "", "", "");
    }

    private static AttributeDefinition text(String name) {
        return AttributeDefinition.builder()
                .attributeName(name)
                .attributeType("S")
                .build();
    }

    private static KeySchemaElement key(String name, String type) {
        return KeySchemaElement.builder().attributeName(name).keyType(type).build();
    }

    private static Server start() {
        Path root = Path.of(System.getProperty("inlet.root"));
        try {
            Process process = new ProcessBuilder(
                            root.resolve("scripts/aws-python").toString(),
                            root.resolve("infrastructure/local-stack/locked_moto.py")
                                    .toString())
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            return new Server(process, process.inputReader(UTF_8).readLine());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
