package dev.inlet.convert;

import dev.inlet.decode.Reject;
import dev.inlet.ledger.RecordFormat;
import dev.inlet.ledger.Tally;
import dev.inlet.paimon.PreparedWork;
import dev.inlet.port.CatalogTable;
import dev.inlet.port.ObjectStore;
import dev.inlet.port.Outage;
import dev.inlet.table.TableName;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.UUID;

/** A table's folder under {@code work/}: the objects that ledger items point at, because they would not fit in one. */
public record WorkArea(ObjectStore store, TableName table) {
    public String folder() {
        return "work/" + table.database() + "/" + table.table() + "/";
    }

    /** Stores commit messages. If that fails, no ledger item can name the data files, so they are deleted. */
    String store(PreparedWork work, CatalogTable target) {
        try {
            return store(work);
        } catch (Outage outage) {
            target.store().delete(work.fileKeys(target));
            throw outage;
        }
    }

    String store(PreparedWork work) {
        String key = folder() + "prepared-" + UUID.randomUUID();
        store.put(key, work.encode());
        return key;
    }

    /**
     * Reads commit messages.
     *
     * @throws dev.inlet.port.ObjectGone if they have been deleted
     */
    public PreparedWork prepared(String key) {
        return PreparedWork.decode(read(key));
    }

    List<Tally.Rejects> store(RejectLog rejects) {
        if (rejects.kept().isEmpty()) {
            return List.of();
        }
        String key = folder() + "rejects-" + UUID.randomUUID();
        store.put(key, RecordFormat.encode(new Rejected(rejects.kept())).getBytes(StandardCharsets.UTF_8));
        return List.of(new Tally.Rejects(key, 0));
    }

    /** Reads rejected records, with lines that count from the start of their file. */
    public List<Reject> rejects(Tally.Rejects kept) {
        String text = new String(read(kept.key()), StandardCharsets.UTF_8);
        return RecordFormat.decode(text, Rejected.class, kept.key()).rejects().stream()
                .map(reject -> new Reject(reject.fault().after(kept.linesBefore()), reject.text()))
                .toList();
    }

    private byte[] read(String key) {
        try (InputStream in = store.read(key, 0, ObjectStore.TO_END)) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new Outage("Could not read " + key + ": " + e.getMessage(), e);
        }
    }

    record Rejected(List<Reject> rejects) {}
}
