package dev.inlet.functions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RequestMetricsTest {
    @Test
    void anEndpointIsADimensionOfItsRequests() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();

        new Log("shop", new PrintStream(out, true, UTF_8)).requested(Map.of("near", 7L));

        JsonNode line = Handler.JSON.readTree(out.toByteArray());
        assertThat(line.get("endpoint").asText()).isEqualTo("near");
        assertThat(line.get("requests").asLong()).isEqualTo(7);
        assertThat(line.at("/_aws/CloudWatchMetrics/0/Dimensions")).hasToString("[[\"stack\",\"endpoint\"]]");
        assertThat(line.at("/_aws/CloudWatchMetrics/0/Metrics/0/Name").asText()).isEqualTo("requests");
    }
}
