package dev.inlet.catalog;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.paimon.rest.RESTCatalogServer;
import org.apache.paimon.rest.auth.BearTokenAuthProvider;
import org.apache.paimon.rest.responses.ConfigResponse;

/** Paimon's REST server, with a relay in front that can hold a commit up or lose its reply. */
final class RestServer implements AutoCloseable {
    static final String TOKEN = "open-sesame";

    private final String warehouse = UUID.randomUUID().toString();
    private final RESTCatalogServer server;
    private final HttpServer relay = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final AtomicReference<Runnable> beforeCommit = new AtomicReference<>();
    private final AtomicBoolean losesReply = new AtomicBoolean();

    RestServer(Path data) throws IOException {
        server = new RESTCatalogServer(
                "file:" + data,
                new BearTokenAuthProvider(TOKEN),
                new ConfigResponse(Map.of("prefix", "paimon", "warehouse", warehouse), Map.of()),
                warehouse);
        server.start();
        relay.createContext("/", this::pass);
        relay.setExecutor(threads);
        relay.start();
    }

    /** For a client that goes straight to the server. */
    Map<String, String> options() {
        return optionsAt(server.getUrl());
    }

    Map<String, String> relayedOptions() {
        return optionsAt("http://127.0.0.1:" + relay.getAddress().getPort());
    }

    private Map<String, String> optionsAt(String uri) {
        return Map.of(
                "metastore", "rest", "uri", uri, "warehouse", warehouse, "token.provider", "bear", "token", TOKEN);
    }

    RESTCatalogServer paimon() {
        return server;
    }

    void beforeNextCommit(Runnable action) {
        beforeCommit.set(action);
    }

    void loseNextCommitReply() {
        losesReply.set(true);
    }

    private void pass(HttpExchange exchange) throws IOException {
        try (exchange) {
            boolean commits = exchange.getRequestURI().getPath().endsWith("/commit");
            Runnable action = commits ? beforeCommit.getAndSet(null) : null;
            if (action != null) {
                action.run();
            }
            HttpResponse<byte[]> reply = client.send(
                    HttpRequest.newBuilder(URI.create(server.getUrl()).resolve(exchange.getRequestURI()))
                            .header(
                                    "Authorization",
                                    exchange.getRequestHeaders().getFirst("Authorization"))
                            .method(
                                    exchange.getRequestMethod(),
                                    HttpRequest.BodyPublishers.ofByteArray(
                                            exchange.getRequestBody().readAllBytes()))
                            .build(),
                    HttpResponse.BodyHandlers.ofByteArray());
            if (!(commits && losesReply.getAndSet(false))) {
                exchange.sendResponseHeaders(reply.statusCode(), reply.body().length == 0 ? -1 : reply.body().length);
                exchange.getResponseBody().write(reply.body());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() throws IOException {
        relay.stop(0);
        threads.shutdownNow();
        server.shutdown();
    }
}
