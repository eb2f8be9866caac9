package dev.inlet.catalog;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.inlet.catalogs.Catalogs;
import dev.inlet.command.Shell;
import dev.inlet.local.SystemClock;
import dev.inlet.paimon.PaimonCatalog;
import dev.inlet.port.Stores;
import dev.inlet.protocol.Rig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** A home on a catalog, for the command and for a rig. */
abstract class CatalogRig {
    static final String ORDERS = "shop.orders";

    @TempDir
    Path folder;

    private final Deque<AutoCloseable> opened = new ArrayDeque<>();

    @AfterEach
    void closeWhatWasOpened() throws Exception {
        while (!opened.isEmpty()) {
            opened.pop().close();
        }
    }

    synchronized <T extends AutoCloseable> T closedLater(T resource) {
        opened.push(resource);
        return resource;
    }

    Map<String, String> environment() {
        return Map.of();
    }

    /** Each command that it runs opens the catalog anew. */
    Shell shellOn(Map<String, String> options) {
        String json = new ObjectMapper().valueToTree(options).toString();
        return new Shell(folder, with(environment(), "INLET_CATALOG_OPTIONS", json), false);
    }

    /** On the same home as the shell. Each worker has a client of its own. */
    Rig rigOn(Map<String, String> options) throws IOException {
        Catalogs host = new Catalogs(environment());
        return closedLater(new Rig(Files.createDirectories(new Shell(folder).home()), (home, trapped) -> {
            Stores others = host.storesBeside(home);
            PaimonCatalog catalog = new PaimonCatalog(
                    home,
                    host.access(options, new SystemClock()),
                    (location, settings) -> trapped.apply(others.open(location, settings)));
            closedLater(catalog::close);
            return catalog;
        }));
    }

    static Map<String, String> with(Map<String, String> options, String... keysAndValues) {
        Map<String, String> changed = new HashMap<>(options);
        for (int i = 0; i < keysAndValues.length; i += 2) {
            changed.put(keysAndValues[i], keysAndValues[i + 1]);
        }
        return changed;
    }
}
