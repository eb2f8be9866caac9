package dev.inlet.admit;

import java.io.IOException;
import java.io.InputStream;
import java.util.Map;

/**
 * A file that the command sends, rather than a producer.
 *
 * @param key the name under which the table's history shows it
 * @param size its size in bytes, as far as that is known; only buffers are sized by it
 * @param options table options for this load alone, and for a table that it creates
 * @param force whether to load it even if the key had this content last time
 * @param payloads what the file's relative paths name, by path from the folder in which its key starts
 */
public record Submission(
        String key,
        long size,
        Content content,
        Map<String, String> options,
        boolean force,
        Map<String, Content> payloads)
        implements Request {
    public Submission(String key, long size, Content content, Map<String, String> options, boolean force) {
        this(key, size, content, options, force, Map.of());
    }

    public Submission with(Map<String, Content> sentAlong) {
        return new Submission(key, size, content, options, force, sentAlong);
    }

    public interface Content {
        InputStream open() throws IOException;
    }
}
