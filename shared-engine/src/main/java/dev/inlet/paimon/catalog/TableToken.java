package dev.inlet.paimon.catalog;

import dev.inlet.paimon.cache.CacheOptions;
import dev.inlet.port.Outage;
import dev.inlet.table.TableName;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.paimon.rest.RESTApi;

/**
 * The options with which one table's files are reached: the catalog's, and over them the credentials that it vends. They
 * are renewed halfway to their end, so a server that is out for a while stops no work on the files.
 */
final class TableToken implements Supplier<Map<String, String>> {
    private static final Duration MAX_AGE = Duration.ofMinutes(5);

    private final TableName name;
    private final Server<RESTApi> server;
    private Map<String, String> options = Map.of();
    private long expiresAt;
    private long renewAt;

    TableToken(TableName name, Server<RESTApi> server) {
        this.name = name;
        this.server = server;
    }

    @Override
    public synchronized Map<String, String> get() {
        if (System.currentTimeMillis() >= renewAt) {
            try {
                options = server.ask("get the credentials for " + name, this::fetch);
            } catch (Outage outage) {
                if (System.currentTimeMillis() >= expiresAt) {
                    throw outage;
                }
            }
            long now = System.currentTimeMillis();
            renewAt = now + Math.min(MAX_AGE.toMillis(), (expiresAt - now) / 2);
        }
        return options;
    }

    private Map<String, String> fetch(RESTApi api) {
        var token = api.loadTableToken(Definitions.identifier(name));
        Map<String, String> merged = new HashMap<>(api.options().toMap());
        String routing = merged.get(CacheOptions.ENABLED);
        merged.putAll(token.getToken());
        if (routing != null && !routing.isBlank()) {
            merged.put(CacheOptions.ENABLED, routing);
        }
        expiresAt = token.getExpiresAtMillis();
        return merged;
    }
}
