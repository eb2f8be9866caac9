package dev.inlet.catalogs;

import dev.inlet.host.CatalogOptions;
import dev.inlet.port.ObjectStore;
import dev.inlet.port.Outage;
import dev.inlet.table.InvalidTable;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Remembers that a home keeps its tables in another catalog than its own. A command that was run without the options
 * would take them all for dropped, and load the waiting files into new ones.
 */
public final class CatalogMark {
    private static final Logger LOG = LoggerFactory.getLogger(CatalogMark.class);
    private static final String KEY = "warehouse/.inlet-catalog";

    private final ObjectStore home;
    private final boolean isOwn;

    public CatalogMark(ObjectStore home, Map<String, String> options) {
        this.home = home;
        this.isOwn = options.getOrDefault("metastore", "filesystem").equals("filesystem")
                && !options.containsKey("warehouse");
    }

    /** Leaves the mark, if the options call for one. Not every function may, and one that can is enough. */
    public void leave() {
        try {
            if (!isOwn && home.head(KEY).isEmpty()) {
                home.put(KEY, "{\"format\": 1}\n".getBytes(StandardCharsets.UTF_8));
            }
        } catch (Outage outage) {
            LOG.debug("Could not leave {}", KEY, outage);
        }
    }

    /** Refuses options that name no other catalog, if the home has the mark. */
    public void check() {
        if (isOwn && home.head(KEY).isPresent()) {
            throw new InvalidTable(home.root() + " keeps its tables in another catalog, and " + CatalogOptions.VARIABLE
                    + " names none. Set it as before. To use the home's own warehouse from now on, delete "
                    + home.root() + KEY + ".");
        }
    }
}
