package dev.inlet.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlet.aws.Moto;
import dev.inlet.command.Shell;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The filesystem catalog in a bucket, used from a local home. */
class BucketCatalogTest extends CatalogContract {
    @RegisterExtension
    final Moto moto = new Moto();

    private String bucket;

    @BeforeEach
    void createBucket() {
        bucket = moto.newBucket(false);
    }

    @Override
    Map<String, String> environment() {
        return Map.of("AWS_ENDPOINT_URL", moto.url(), "AWS_REGION", "us-east-1");
    }

    @Override
    Map<String, String> options() {
        return Map.of("warehouse", "s3://" + bucket + "/lake");
    }

    @Override
    Map<String, String> optionsInAnOutage() {
        return Map.of("warehouse", "s3://no-such-bucket/lake");
    }

    @Test
    void aWarehouseMayBeAWholeBucketUnderHadoopsScheme() {
        Shell shell = shellOn(Map.of("warehouse", "s3a://" + bucket));
        shell.ok("load", ORDERS, shell.write("a.csv", "id\n1\n"));

        assertThat(shellOn(Map.of("warehouse", "s3://" + bucket + "/")).rows(ORDERS))
                .containsExactly("1");
        assertThat(shell.ok("table", "list", "--json").field("table")).containsExactly(ORDERS);
    }

    @Test
    void aSecretComesFromSecretsManager() throws Exception {
        RestServer server = closedLater(new RestServer(folder.resolve("lake")));
        String secret = moto.newSecret("{\"token\": \"" + RestServer.TOKEN + "\"}");

        shellOn(with(server.options(), "token", "${secret:" + secret + "#token}"))
                .ok("table", "list");

        assertThat(shellOn(with(server.options(), "token", "${secret:" + secret + "#other}"))
                        .run("table", "list", "--verbose")
                        .exits(3)
                        .err())
                .contains("is not a JSON object with that field")
                .doesNotContain(RestServer.TOKEN);
        assertThat(shellOn(with(server.options(), "token", "${secret:none}"))
                        .run("table", "list")
                        .exits(3)
                        .err())
                .contains("Cannot read the secret none");
    }
}
