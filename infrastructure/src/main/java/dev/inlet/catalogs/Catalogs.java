package dev.inlet.catalogs;

import dev.inlet.aws.Aws;
import dev.inlet.local.SystemClock;
import dev.inlet.paimon.PaimonCatalog;
import dev.inlet.port.Catalog;
import dev.inlet.port.CatalogAccess;
import dev.inlet.port.Clock;
import dev.inlet.port.ObjectStore;
import dev.inlet.port.Stores;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Opens a host's catalog. Nothing is loaded or called for a kind of catalog, store or secret that it does not use. */
public final class Catalogs {
    private final Map<String, String> environment;
    private @Nullable Aws aws;

    public Catalogs(Map<String, String> environment) {
        this.environment = environment;
    }

    /** Options that cannot be right are refused here, by {@link dev.inlet.table.InvalidTable}. */
    public static Catalog open(ObjectStore home, Map<String, String> options, Map<String, String> environment) {
        Catalogs host = new Catalogs(environment);
        return new PaimonCatalog(home, host.access(options, new SystemClock()), host.storesBeside(home));
    }

    public CatalogAccess access(Map<String, String> options, Clock clock) {
        return new Secrets(options, environment, id -> aws().secret(id), clock);
    }

    public Stores storesBeside(ObjectStore home) {
        return new OtherStores(this::aws, environment, home.root().startsWith("file:"));
    }

    private synchronized Aws aws() {
        if (aws == null) {
            aws = new Aws(environment);
        }
        return aws;
    }
}
