package dev.inlet.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import org.apache.paimon.Snapshot;
import org.apache.paimon.rest.RESTApi;
import org.apache.paimon.rest.requests.CommitTableRequest;
import org.apache.paimon.rest.responses.CommitTableResponse;
import org.apache.paimon.rest.responses.ConfigResponse;
import org.apache.paimon.rest.responses.GetTableResponse;
import org.apache.paimon.rest.responses.GetTableSnapshotResponse;
import org.apache.paimon.rest.responses.GetTableTokenResponse;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.TableSnapshot;

/** A REST catalog of one table in a bucket, with its token. Paimon's own server keeps tables only on a disk. */
final class TokenServer implements AutoCloseable {
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final FileStoreTable table;
    private Snapshot latest;
    volatile Map<String, String> token = Map.of();

    TokenServer(FileStoreTable table) throws IOException {
        this.table = table;
        server.createContext("/", exchange -> {
            try (exchange) {
                byte[] reply = RESTApi.toJson(answer(exchange)).getBytes(UTF_8);
                exchange.sendResponseHeaders(200, reply.length);
                exchange.getResponseBody().write(reply);
            }
        });
        server.start();
    }

    Map<String, String> options() {
        return Map.of(
                "metastore",
                "rest",
                "uri",
                "http://127.0.0.1:" + server.getAddress().getPort(),
                "token",
                "t");
    }

    private Object answer(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        return switch (path.substring(path.lastIndexOf('/') + 1)) {
            case "config" -> new ConfigResponse(Map.of("prefix", "p", "data-token.enabled", "true"), Map.of());
            case "token" -> new GetTableTokenResponse(token, System.currentTimeMillis() + 3_600_000);
            case "snapshot" ->
                new GetTableSnapshotResponse(latest == null ? null : new TableSnapshot(latest, 0, 0, 0, 0));
            case "commit" -> commit(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            case "orders" ->
                new GetTableResponse(
                        "id",
                        "shop",
                        "orders",
                        table.location().toString(),
                        false,
                        0,
                        table.schema().toSchema(),
                        "",
                        0,
                        "",
                        0,
                        "");
            default -> throw new IOException("No answer to " + path);
        };
    }

    private CommitTableResponse commit(String request) throws IOException {
        Snapshot snapshot = RESTApi.fromJson(request, CommitTableRequest.class).getSnapshot();
        boolean created =
                table.fileIO().tryToWriteAtomic(table.snapshotManager().snapshotPath(snapshot.id()), snapshot.toJson());
        if (created) {
            latest = snapshot;
        }
        return new CommitTableResponse(created);
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
