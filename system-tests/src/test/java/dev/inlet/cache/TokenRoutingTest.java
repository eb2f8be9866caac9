package dev.inlet.cache;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.inlet.aws.Moto;
import dev.inlet.catalogs.Catalogs;
import dev.inlet.command.Shell;
import dev.inlet.local.FolderStore;
import dev.inlet.port.Catalog;
import dev.inlet.protocol.Rig;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.types.DataTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The command over real S3 clients, routed by a REST catalog's token. */
class TokenRoutingTest {
    private static final String ORDERS = "shop.orders";

    @RegisterExtension
    final Moto moto = new Moto();

    @TempDir
    Path folder;

    private final List<Request> requests = new CopyOnWriteArrayList<>();
    private final List<String> signatures = new CopyOnWriteArrayList<>();

    @Test
    void aTokenRoutesItsTableUnlessTheCatalogOptionsSayNo() throws IOException {
        BiConsumer<Request, String> notes = (request, signature) -> {
            requests.add(request);
            signatures.add(request.endpoint() + " " + signature);
        };
        try (Relay origin = new Relay("origin", moto.url(), notes);
                Relay near = new Relay("near", moto.url(), notes);
                Relay far = new Relay("far", moto.url(), notes);
                TokenServer server = new TokenServer(newTable())) {
            Map<String, String> token = new HashMap<>(CacheRig.twoTargets(CacheRig.ALL));
            token.putAll(Map.of(
                    "s3.access-key", "vended",
                    "s3.secret-key", "secret",
                    "s3.endpoint", near.url(),
                    "io-cache.origin.endpoint", origin.url(),
                    "io-cache.target.near.endpoint", near.url(),
                    "io-cache.target.far.endpoint", far.url(),
                    "io-cache.target.far.region", "eu-west-1"));
            server.token = Map.copyOf(token);
            Shell shell = shellOn(server.options());

            shell.ok("load", ORDERS, shell.write("a.csv", "id,note\n1,a\n2,b\n"));
            shell.ok("load", ORDERS, shell.write("b.csv", "id,note\n1,c\n"));
            shell.ok("compact", ORDERS, "--full");
            assertThat(shell.rows(ORDERS)).containsExactly("1,c", "2,b");

            assertThat(requests)
                    .filteredOn(request -> !request.verb().equals("HEAD"))
                    .map(request -> request.endpoint() + " " + request.verb() + " " + request.type())
                    .contains("near GET meta", "near PUT meta", "far GET data", "far PUT data", "origin GET ")
                    .doesNotContain("origin PUT meta", "origin PUT data", "origin GET data");
            assertThat(requests)
                    .allMatch(request -> request.isAtOrigin()
                            || request.type().equals(request.endpoint().equals("near") ? "meta" : "data"));
            assertThat(signatures)
                    .allMatch(line -> line.contains("Credential=vended/"))
                    .allMatch(line -> line.startsWith("far") == line.contains("/eu-west-1/"));

            token.put("io-cache.policy", "reed");
            server.token = Map.copyOf(token);
            assertThat(shell.run("read", ORDERS).exits(3).err()).contains("\"io-cache.policy\" has \"reed\"");

            requests.clear();
            Map<String, String> off = new HashMap<>(server.options());
            off.put("io-cache.enabled", "false");
            assertThat(shellOn(off).rows(ORDERS)).containsExactly("1,c", "2,b");
            assertThat(requests).isNotEmpty().allMatch(Request::isAtOrigin);
        }
    }

    private FileStoreTable newTable() {
        Catalog catalog = Catalogs.open(
                new FolderStore(folder.resolve("server")),
                Map.of("warehouse", "s3://" + moto.newBucket(false) + "/lake"),
                environment());
        catalog.create(
                Rig.ORDERS,
                Schema.newBuilder()
                        .column("id", DataTypes.BIGINT().notNull())
                        .column("note", DataTypes.STRING())
                        .primaryKey("id")
                        .option("bucket", "1")
                        .build());
        return (FileStoreTable) catalog.find(Rig.ORDERS).orElseThrow().paimon();
    }

    private Map<String, String> environment() {
        return Map.of("AWS_ENDPOINT_URL", moto.url(), "AWS_REGION", "us-east-1");
    }

    private Shell shellOn(Map<String, String> options) {
        Map<String, String> environment = new HashMap<>(environment());
        environment.put(
                "INLET_CATALOG_OPTIONS", new ObjectMapper().valueToTree(options).toString());
        return new Shell(folder, environment, false);
    }
}
