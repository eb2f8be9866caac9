package dev.inlet.aws;

import dev.inlet.local.SystemClock;
import dev.inlet.port.Clock;
import dev.inlet.port.Ledger;
import dev.inlet.port.ObjectStore;
import dev.inlet.port.Outage;
import dev.inlet.port.WorkQueue;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.client.builder.AwsSyncClientBuilder;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;
import software.amazon.awssdk.services.sqs.SqsClient;

/** Opens the ports on AWS, or on whatever {@code AWS_ENDPOINT_URL} names. Credentials come by the SDK's usual chain. */
public final class Aws {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(3);
    private static final Duration READ_TIMEOUT = Duration.ofSeconds(20);
    private static final int PAGE_OBJECTS = 1000;

    private final Optional<URI> endpoint;
    private final Optional<Region> region;
    private final Retries retries;
    private final AwsCredentialsProvider credentials;
    private final SdkHttpClient http;

    public Aws(Map<String, String> environment) {
        this(environment, new SystemClock());
    }

    Aws(Map<String, String> environment, Clock clock) {
        this(
                environment,
                clock,
                DefaultCredentialsProvider.builder().build(),
                UrlConnectionHttpClient.builder()
                        .connectionTimeout(CONNECT_TIMEOUT)
                        .socketTimeout(READ_TIMEOUT)
                        .build());
    }

    Aws(Map<String, String> environment, Clock clock, AwsCredentialsProvider credentials, SdkHttpClient http) {
        this.credentials = credentials;
        this.http = http;
        this.endpoint = setting(environment, "AWS_ENDPOINT_URL").map(URI::create);
        // The AWS command line reads the second name, which the SDK does not.
        this.region = setting(environment, "AWS_REGION")
                .or(() -> setting(environment, "AWS_DEFAULT_REGION"))
                .map(Region::of);
        this.retries = new Retries(clock);
    }

    /** The resources of a deployed stack, if the account has one of this name in this region. */
    public Optional<Stack> findStack(String name) {
        // Without a name, CloudFormation would answer with every stack.
        return name.isBlank() ? Optional.empty() : StackLookup.find(this, name);
    }

    public ObjectStore store(Stack stack) {
        return store(stack.bucket(), PAGE_OBJECTS);
    }

    public Ledger ledger(Stack stack) {
        return new DynamoLedger(client(DynamoDbClient.builder()), stack.ledger(), retries);
    }

    public WorkQueue queue(Stack stack) {
        return new SqsQueue(client(SqsClient.builder()), stack, retries);
    }

    /** Somebody else's bucket, in any region. The store refuses to change it. */
    public ObjectStore readOnlyStore(String bucket) {
        S3Client s3 = client(s3().crossRegionAccessEnabled(true));
        return new ReadOnlyStore(new S3Store(new Bucket(s3, bucket, retries), PAGE_OBJECTS));
    }

    ObjectStore store(String bucket, int pageObjects) {
        return new S3Store(new Bucket(client(s3()), bucket, retries), pageObjects);
    }

    Retries retries() {
        return retries;
    }

    <B extends AwsClientBuilder<B, C> & AwsSyncClientBuilder<B, C>, C> C client(B builder) {
        endpoint.ifPresent(builder::endpointOverride);
        region.ifPresent(builder::region);
        try {
            return builder.httpClient(http)
                    .credentialsProvider(credentials)
                    .overrideConfiguration(settings -> settings.retryStrategy(AwsRetryStrategy.doNotRetry()))
                    .build();
        } catch (SdkClientException e) {
            throw new Outage("Cannot reach AWS. Set AWS_REGION, or a region in your AWS profile: " + e.getMessage(), e);
        }
    }

    /** Uploads carry an MD5 of their own, which every S3 understands and which needs no chunked encoding. */
    S3ClientBuilder s3() {
        return S3Client.builder()
                .forcePathStyle(endpoint.isPresent())
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                .serviceConfiguration(
                        settings -> settings.chunkedEncodingEnabled(false).expectContinueEnabled(false));
    }

    private static Optional<String> setting(Map<String, String> environment, String name) {
        return Optional.ofNullable(environment.get(name)).filter(value -> !value.isBlank());
    }
}
