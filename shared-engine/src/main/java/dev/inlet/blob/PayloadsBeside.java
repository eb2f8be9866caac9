package dev.inlet.blob;

import dev.inlet.decode.Decoders;
import dev.inlet.decode.InputFile;
import dev.inlet.decode.Payloads;
import dev.inlet.decode.RowReader;
import dev.inlet.decode.Slice;
import dev.inlet.decode.Target;
import dev.inlet.decode.value.Misfit;
import dev.inlet.paimon.blob.BlobRules;
import dev.inlet.port.CatalogTable;
import dev.inlet.port.ObjectStore;
import dev.inlet.rows.BadInput;
import dev.inlet.rows.RowBatch;
import dev.inlet.table.BlobColumns;
import dev.inlet.table.BlobColumns.Input;
import dev.inlet.table.BlobColumns.Storage;
import dev.inlet.table.InletOption;
import dev.inlet.table.InletOptions;
import dev.inlet.table.InvalidTable;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.paimon.table.Table;

/** Finds the payloads that lie beside the files which the command is given. It sends them along with those files. */
public final class PayloadsBeside {
    /** Their list is held in memory, by the command and by each writer. */
    private static final int MAX_PAYLOADS = 500_000;

    /** What would stop the search at a fault that the table's owner can allow, and then retry the file. */
    private static final Map<String, String> LENIENT = Map.of(
            InletOption.ON_ERROR.key(), "skip-rows",
            InletOption.NEW_COLUMNS.key(), "ignore",
            InletOption.OMITTED_COLUMNS.key(), "allow");

    /** Where the keys of some files start. Their paths cannot leave it. */
    public record Folder(ObjectStore store, String key) {
        Optional<Payload> find(String path) {
            return store.head(key + path)
                    .filter(object -> store.staysWithin(key, object))
                    .map(object -> Payload.whole(store, object));
        }
    }

    private final BlobSources sources;
    private final BlobColumns columns;
    private final Target lenient;

    /** Empty for a table without BLOBs. Takes the options of the loads. */
    public static Optional<PayloadsBeside> of(Reach reach, CatalogTable table, Map<String, String> options) {
        BlobRules.checkLoad(table.paimon().rowType(), InletOptions.of(options));
        return BlobColumns.in(table.paimon().rowType()).isEmpty()
                ? Optional.empty()
                : Optional.of(new PayloadsBeside(reach, table, options));
    }

    private PayloadsBeside(Reach reach, CatalogTable table, Map<String, String> options) {
        Table paimon = table.paimon();
        InletOptions own = table.options().with(options).with(LENIENT);
        this.sources = new BlobSources(reach, table);
        this.columns = new BlobColumns(paimon.options(), own);
        this.lenient = Target.of(paimon, own);
    }

    /** Whether a file for this table can name a payload that must be sent. */
    public boolean arePossible() {
        return BlobColumns.in(lenient.columns()).stream()
                .anyMatch(column -> columns.storageOf(column.name()) == Storage.PAYLOAD
                        && columns.inputOf(column.name()) != Input.BYTES);
    }

    /** Checks each pointer as a load would, and reads no payload. */
    public Payloads checking(Folder folder) {
        return inPlace(folder);
    }

    /** The payloads in the folder that a file names, by their paths. What is wrong with the file, its load will say. */
    public Map<String, Payload> namedIn(InputFile file, Folder folder) {
        Map<String, Payload> named = new LinkedHashMap<>();
        LoadPayloads payloads = inPlace(folder);
        Payloads noting = new Noting(payloads, pointer -> {
            try {
                payloads.sentPath(pointer)
                        .ifPresent(path -> folder.find(path).ifPresent(payload -> named.put(path, payload)));
            } catch (Misfit leftToTheLoad) {
                // The load rejects this row, or fails at it.
            }
            requireFew(named, file);
        });
        try (BufferAllocator memory = new RootAllocator();
                RowReader reader =
                        new Decoders().open(file, "", Slice.WHOLE, lenient.with(noting), bad -> {}, memory)) {
            for (RowBatch rows = reader.next(); rows != null; rows = reader.next()) {
                rows.close();
            }
        } catch (BadInput leftToTheLoad) {
            // The load gets no further either.
        }
        return named;
    }

    private LoadPayloads inPlace(Folder folder) {
        return new LoadPayloads(
                sources, columns, false, (file, path) -> folder.find(path), (payload, roomy) -> new byte[0], key -> {});
    }

    private static void requireFew(Map<String, Payload> named, InputFile file) {
        if (named.size() > MAX_PAYLOADS) {
            throw new InvalidTable(String.format(
                    Locale.ROOT,
                    "%s names more than %,d payloads, which is all that the command sends with one file. Split it, or"
                            + " drop it into staging with them.",
                    file.key(),
                    MAX_PAYLOADS));
        }
    }
}
