package dev.inlet.blob;

import dev.inlet.host.Host;
import dev.inlet.port.Catalog;
import dev.inlet.port.ObjectStore;
import dev.inlet.port.OutsideStores;

/** All that a host could read. {@link BlobSources} narrows it to what one table may. */
public record Reach(ObjectStore home, Catalog catalog, OutsideStores outside) {
    public static Reach of(Host host) {
        return new Reach(host.store(), host.catalog(), host.outside());
    }
}
