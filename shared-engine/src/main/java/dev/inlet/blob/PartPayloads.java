package dev.inlet.blob;

import dev.inlet.admit.JobFiles;
import dev.inlet.admit.SentPayloads;
import dev.inlet.decode.Payloads;
import dev.inlet.decode.RowReader;
import dev.inlet.decode.Target;
import dev.inlet.ledger.Origin;
import dev.inlet.ledger.Source;
import dev.inlet.paimon.blob.BlobRules;
import dev.inlet.port.CatalogTable;
import dev.inlet.port.ObjectStore;
import dev.inlet.rows.BlobCell;
import dev.inlet.table.BlobColumns;
import dev.inlet.table.InletOptions;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;

/** Joins the readers of one part to its writer: they find the payloads, and it streams the large ones. */
public final class PartPayloads implements BlobCell.Opener {
    /** A payload up to this size costs a request more than it costs memory, so it is fetched with its row. */
    private static final int HELD_BYTES = 256 * 1024;

    private final Reach reach;
    private final CatalogTable table;
    private final BlobSources sources;
    private final Runnable pulse;
    private final Consumer<String> described;
    private final CopyOnWriteArrayList<ObjectStore> stores = new CopyOnWriteArrayList<>();

    /**
     * @param pulse is called at every read, on the thread that reads rows or writes them
     * @param described is told the key, in the host's store, of each object that a stored descriptor will point at
     */
    public PartPayloads(Reach reach, CatalogTable table, Runnable pulse, Consumer<String> described) {
        this.reach = reach;
        this.table = table;
        this.sources = new BlobSources(reach, table);
        this.pulse = pulse;
        this.described = described;
    }

    /**
     * Opens the rows of a load with their payloads.
     *
     * @param rows opens them for a target
     * @param again opens the same rows, and reports no rejects
     */
    public RowReader read(
            Source source, Target target, Function<Target, RowReader> rows, Function<Target, RowReader> again) {
        BlobRules.checkLoad(target.columns(), InletOptions.of(source.options()));
        if (BlobColumns.in(target.columns()).isEmpty()) {
            return rows.apply(target);
        }
        BlobColumns columns = new BlobColumns(table.paimon().options(), target.options());
        Payloads payloads =
                new LoadPayloads(sources, columns, source.staged(), sentWith(source), this::cell, described);
        ReadAhead ahead = new ReadAhead(payloads, scout -> again.apply(target.with(scout)), pulse);
        return ahead.closedWith(rows.apply(target.with(ahead)));
    }

    @Override
    public InputStream open(BlobCell.Remote payload) {
        return new Payload(
                        stores.get(payload.store()), payload.key(), payload.tag(), payload.offset(), payload.length())
                .open(count -> pulse.run());
    }

    private byte[] cell(Payload payload, boolean roomy) {
        if (roomy && payload.length() <= HELD_BYTES) {
            byte[] bytes = payload.bytes();
            return BlobCell.held(bytes, 0, bytes.length);
        }
        stores.addIfAbsent(payload.store());
        return BlobCell.remote(new BlobCell.Remote(
                stores.indexOf(payload.store()),
                payload.key(),
                Objects.requireNonNull(payload.tag()),
                payload.offset(),
                payload.length()));
    }

    private BiFunction<String, String, Optional<Payload>> sentWith(Source source) {
        if (source.staged()) {
            return (file, path) -> Optional.empty();
        }
        List<Source> files = source.origin() instanceof Origin.Job job
                ? JobFiles.of(job, reach.home()).files()
                : List.of(source);
        Map<String, Optional<SentPayloads>> byFile = new ConcurrentHashMap<>();
        return (file, path) -> byFile.computeIfAbsent(file, key -> sentWith(files, key))
                .flatMap(sent -> Optional.ofNullable(sent.ranges().get(path))
                        .map(range -> Payload.whole(reach.home(), sent.object()).part(range.offset(), range.length())));
    }

    /** Two files of a job may have one key, if they came from two folders. Then nothing tells whose payload is meant. */
    private Optional<SentPayloads> sentWith(List<Source> files, String key) {
        List<Source> named = files.stream()
                .filter(file -> file.hasObject() && file.key().equals(key))
                .toList();
        if (named.size() > 1) {
            throw PayloadFaults.sameKey(key);
        }
        return named.stream()
                .findAny()
                .flatMap(file -> SentPayloads.of(reach.home(), file.object().key()));
    }
}
