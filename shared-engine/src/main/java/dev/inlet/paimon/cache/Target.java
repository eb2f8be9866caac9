package dev.inlet.paimon.cache;

import java.util.HashMap;
import java.util.Map;

/**
 * A cache's endpoint.
 *
 * @param settings the file system options in which it differs from the origin
 */
public record Target(String name, Map<String, String> settings) {
    /** The name under which the bucket itself is counted. No target may have it. */
    public static final String ORIGIN = "origin";

    /** The options with which to reach it, given the origin's. */
    public Map<String, String> over(Map<String, String> origin) {
        Map<String, String> options = new HashMap<>(origin);
        options.putAll(settings);
        return options;
    }
}
