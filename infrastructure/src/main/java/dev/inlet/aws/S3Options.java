package dev.inlet.aws;

import dev.inlet.port.Outage;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.regions.Region;

/** What Paimon's options, or a table's token, say about S3. Each setting goes by several names. */
record S3Options(Map<String, String> options) {
    Optional<AwsCredentials> credentials() {
        return get("access-key", "access.key").map(key -> {
            String secret = get("secret-key", "secret.key")
                    .orElseThrow(
                            () -> new Outage("Cannot reach S3: s3.access-key is set without s3.secret-key.", null));
            return get("session-token", "session.token", "security-token")
                    .<AwsCredentials>map(token -> AwsSessionCredentials.create(key, secret, token))
                    .orElseGet(() -> AwsBasicCredentials.create(key, secret));
        });
    }

    Optional<URI> endpoint() {
        return get("endpoint").map(endpoint -> {
            try {
                return new URI(endpoint.contains("://") ? endpoint : "https://" + endpoint);
            } catch (URISyntaxException e) {
                throw new Outage("Cannot reach S3: s3.endpoint is not a URL.", null);
            }
        });
    }

    Optional<Region> region() {
        return get("region", "endpoint.region").map(Region::of);
    }

    Optional<Boolean> pathStyle() {
        return get("path-style-access", "path.style.access").map(Boolean::valueOf);
    }

    private Optional<String> get(String... names) {
        return Stream.of("s3.", "s3a.", "fs.s3a.")
                .flatMap(prefix -> Stream.of(names).map(name -> options.get(prefix + name)))
                .filter(Objects::nonNull)
                .filter(value -> !value.isBlank())
                .findFirst();
    }

    @Override
    public String toString() {
        return "S3Options" + options.keySet();
    }
}
