package dev.inlet.port;

import java.util.Map;

/** A catalog's options with the secrets filled in. They may change from one call to the next, as secrets rotate. */
public interface CatalogAccess {
    /** The options as the user wrote them, where a secret is only named. */
    Map<String, String> written();

    /** The options to connect with. A secret that cannot be had is an {@link Outage}. */
    Map<String, String> current();

    /** The text without any secret. All that a catalog's client says goes through here. */
    String redact(String text);
}
