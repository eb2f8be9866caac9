package dev.inlet.catalogs;

import dev.inlet.aws.Aws;
import dev.inlet.local.SystemClock;
import dev.inlet.paimon.PaimonCatalog;
import dev.inlet.port.Catalog;
import dev.inlet.port.ObjectStore;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Opens a host's catalog. Nothing is loaded or called for a kind of catalog, store or secret that it does not use. */
public final class Catalogs {
    private final Map<String, String> environment;
    private @Nullable Aws aws;

    private Catalogs(Map<String, String> environment) {
        this.environment = environment;
    }

    /** Options that cannot be right are refused here, by {@link dev.inlet.table.InvalidTable}. */
    public static Catalog open(ObjectStore home, Map<String, String> options, Map<String, String> environment) {
        Catalogs host = new Catalogs(environment);
        return new PaimonCatalog(
                home,
                new Secrets(options, environment, id -> host.aws().secret(id), new SystemClock()),
                new OtherStores(host::aws, environment, home.root().startsWith("file:")));
    }

    private synchronized Aws aws() {
        if (aws == null) {
            aws = new Aws(environment);
        }
        return aws;
    }
}
