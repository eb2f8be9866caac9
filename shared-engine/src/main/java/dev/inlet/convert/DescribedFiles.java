package dev.inlet.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlet.admit.StagedKey;
import dev.inlet.ledger.Names;
import dev.inlet.ledger.RecordFormat;
import dev.inlet.port.ObjectStore;
import java.util.HexFormat;

/**
 * Marks the staged files that stored descriptors point at, so that {@code inlet.purge} keeps them. Most payloads need no
 * mark: under a name that staging ignores, only a job loads them, and such a table purges no job.
 */
public record DescribedFiles(ObjectStore store) {
    record Mark(String key) {}

    void mark(String objectKey) {
        StagedKey.parse(objectKey)
                .filter(file -> !has(file))
                .ifPresent(file -> store.put(
                        markOf(file), RecordFormat.encode(new Mark(file.key())).getBytes(UTF_8)));
    }

    public boolean has(StagedKey file) {
        return store.head(markOf(file)).isPresent();
    }

    private String markOf(StagedKey file) {
        return new WorkArea(store, file.table()).folder() + "described-"
                + HexFormat.of().formatHex(Names.sha256().digest(file.key().getBytes(UTF_8)));
    }
}
