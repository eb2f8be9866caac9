package dev.inlet.blob;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlet.command.Shell;
import java.nio.file.Path;
import java.util.Base64;
import org.apache.paimon.data.BlobDescriptor;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A working directory, and tables of an id and a photo. */
abstract class BlobShell {
    static final String TABLE = "shop.media";
    static final String APPEND = "row-tracking.enabled: true, data-evolution.enabled: true";
    static final String COLUMNS = "columns: [{name: id, type: BIGINT NOT NULL}, {name: photo, type: BLOB}]\n";

    Shell shell;

    @BeforeEach
    void open(@TempDir Path directory) {
        shell = new Shell(directory);
    }

    void keyed(String table, String options) {
        shell.apply("table: " + table + "\n" + COLUMNS + "primary-key: [id]\noptions: {bucket: 1, " + options + "}")
                .exits(0);
    }

    void append(String table, String options) {
        shell.apply("table: " + table + "\n" + COLUMNS + "options: {" + APPEND + ", " + options + "}")
                .exits(0);
    }

    Path staging() {
        return shell.home().resolve("staging/shop/media");
    }

    /** CSV with these photos, and ids from 1. */
    static String photos(String... values) {
        StringBuilder csv = new StringBuilder("id,photo\n");
        for (int i = 0; i < values.length; i++) {
            csv.append(i + 1).append(',').append(values[i]).append('\n');
        }
        return csv.toString();
    }

    static String descriptor(Object uri, long offset, long length) {
        return base64(new BlobDescriptor(uri.toString(), offset, length).serialize());
    }

    static String base64(String text) {
        return base64(text.getBytes(UTF_8));
    }

    static String base64(byte[] bytes) {
        return Base64.getEncoder().encodeToString(bytes);
    }
}
