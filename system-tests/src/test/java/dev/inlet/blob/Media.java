package dev.inlet.blob;

import static dev.inlet.blob.PaimonReader.shown;

import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.apache.paimon.data.BlobDescriptor;

/** Makes seeded files of rows with every shape of BLOB, and knows what their table must hold. */
public final class Media {
    /** Only {@code photo} and {@code sizes} come as paths. */
    public static final String COLUMNS = """
            columns:
              - {name: id, type: BIGINT NOT NULL}
              - {name: op, type: STRING}
              - {name: photo, type: BLOB}
              - {name: pages, type: ARRAY<BLOB>}
              - {name: sizes, type: "MAP<STRING, BLOB>"}
            """;

    public static final String OPTIONS =
            "inlet.blob-paths: 'photo,sizes', snapshot.num-retained.min: 1, compaction.min.file-num: 2";

    /** More than is fetched with its row. */
    public static final int LARGE = 300_000;

    private record Value(String json, String shown) {
        static final Value NULL = new Value("null", "null");
    }

    private final Random random;
    private final boolean keyed;
    private final BiConsumer<String, byte[]> upload;
    private final Map<Long, String> rows = new TreeMap<>();
    private long made;

    /** @param upload puts an object into the table's staging folder */
    public Media(long seed, boolean keyed, BiConsumer<String, byte[]> upload) {
        this.random = new Random(seed);
        this.keyed = keyed;
        this.upload = upload;
    }

    /** Uploads the payloads, and returns JSON Lines that name them. On a keyed table they update and delete. */
    public String nextFile(int count) {
        StringBuilder file = new StringBuilder();
        for (int i = 0; i < count; i++) {
            long id = keyed ? random.nextInt(count) : ++made;
            boolean deletes = keyed && random.nextInt(5) == 0;
            Value photo = payload(true);
            Value pages = collection(false);
            Value sizes = collection(true);
            file.append("{\"id\": %d, \"op\": \"%s\", \"photo\": %s, \"pages\": %s, \"sizes\": %s}\n"
                    .formatted(id, deletes ? "-D" : "+I", photo.json, pages.json, sizes.json));
            if (deletes) {
                rows.remove(id);
            } else {
                rows.put(id, id + "|+I|" + photo.shown + "|" + pages.shown + "|" + sizes.shown);
            }
        }
        return file.toString();
    }

    /** As {@link PaimonReader#rows} gives them. */
    public List<String> expected() {
        return rows.values().stream().sorted().toList();
    }

    private Value collection(boolean map) {
        int size = random.nextInt(5) - 1;
        if (size < 0) {
            return Value.NULL;
        }
        List<String> json = new ArrayList<>();
        List<String> shown = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            Value element = payload(map);
            json.add((map ? "\"k" + i + "\": " : "") + element.json);
            shown.add((map ? "k" + i + "=" : "") + element.shown);
        }
        String form = map ? "{%s}" : "[%s]";
        return new Value(form.formatted(String.join(", ", json)), form.formatted(String.join(", ", shown)));
    }

    private Value payload(boolean asPath) {
        int kind = random.nextInt(20);
        if (kind < 3) {
            return Value.NULL;
        }
        byte[] bytes = new byte[kind < 6 ? 0 : kind == 6 && asPath ? LARGE : 1 + random.nextInt(40)];
        random.nextBytes(bytes);
        if (kind == 7 || kind == 8) {
            bytes = new BlobDescriptor("file:/no/such/file", 0, 1).serialize();
        }
        String text = asPath ? "_media/" + ++made : Base64.getEncoder().encodeToString(bytes);
        if (asPath) {
            upload.accept(text, bytes);
        }
        return new Value('"' + text + '"', shown(bytes));
    }
}
