package dev.inlet.blob;

import dev.inlet.decode.value.Misfit;
import dev.inlet.paimon.Cached;
import dev.inlet.paimon.blob.BlobTable;
import dev.inlet.paimon.blob.View;
import dev.inlet.port.CatalogTable;
import dev.inlet.port.ObjectStore;
import dev.inlet.table.BlobAddress;
import dev.inlet.table.BlobColumns;
import dev.inlet.table.BlobColumns.Storage;
import dev.inlet.table.TableName;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import org.apache.paimon.data.Blob;
import org.apache.paimon.data.BlobDescriptor;
import org.apache.paimon.data.BlobRef;

/**
 * Follows the BLOBs that a table's rows hold, as a read of the {@link BlobTable#unresolved} table gives them. Stored
 * descriptors and views pass the guard again: another engine may have written them, or a link may have changed.
 */
public final class StoredBlobs {
    private static final int MAX_VIEWS = 8;

    private final Reach reach;
    private final BlobTable table;
    private final ObjectStore files;
    private final BlobColumns columns;
    private final BlobSources sources;
    private final Map<TableName, StoredBlobs> upstream = new HashMap<>();

    public StoredBlobs(Reach reach, CatalogTable table) {
        this(reach, new BlobTable(table));
    }

    private StoredBlobs(Reach reach, BlobTable table) {
        this.reach = reach;
        this.table = table;
        this.files = Cached.store(table.table());
        this.columns =
                new BlobColumns(table.table().paimon().options(), table.table().options());
        this.sources = new BlobSources(reach, table.table());
    }

    public Storage storageOf(String column) {
        return columns.storageOf(column);
    }

    /** Empty for a view of a null. Throws {@link UnreadableBlob} if it must not be followed, or leads to nothing. */
    public Optional<Payload> payloadOf(String column, Blob blob) {
        return follow(column, blob, (holder, found) -> holder.payloadAt(found));
    }

    /** The same, but it reads nothing at the descriptor's address. */
    public Optional<BlobDescriptor> descriptorOf(String column, Blob blob) {
        return follow(column, blob, (holder, found) -> holder.presentAddress(found));
    }

    private record Found(Storage storage, BlobDescriptor descriptor) {}

    private <T> Optional<T> follow(String column, Blob blob, BiFunction<StoredBlobs, Found, T> end) {
        try {
            return follow(column, blob, end, 0);
        } catch (Misfit refused) {
            throw new UnreadableBlob(table.table().name() + ", column " + column + ": " + refused.problem() + " "
                    + refused.inFile().remedy());
        }
    }

    private <T> Optional<T> follow(String column, Blob blob, BiFunction<StoredBlobs, Found, T> end, int views) {
        if (storageOf(column) != Storage.VIEW) {
            return Optional.of(end.apply(this, new Found(storageOf(column), descriptor(blob))));
        }
        View view = View.parse(Blob.serializeBlob(blob)).orElseThrow(PayloadFaults::notAView);
        if (views == MAX_VIEWS) {
            throw PayloadFaults.tooManyViews(view, MAX_VIEWS);
        }
        BlobTable other = sources.upstream(view);
        StoredBlobs next = upstream.computeIfAbsent(view.table(), name -> new StoredBlobs(reach, other));
        return other.valueOf(view)
                .flatMap(value -> next.follow(other.columnOf(view).orElseThrow().name(), value, end, views + 1));
    }

    private static BlobDescriptor descriptor(Blob blob) {
        if (blob instanceof BlobRef) {
            return blob.toDescriptor();
        }
        throw PayloadFaults.notADescriptor();
    }

    private Payload payloadAt(Found found) {
        BlobDescriptor descriptor = found.descriptor();
        if (found.storage() == Storage.PAYLOAD) {
            return new Payload(files, table.keyOf(descriptor.uri()), null, descriptor.offset(), descriptor.length());
        }
        BlobAddress address = sources.resolve("", descriptor.uri());
        return BlobSources.range(sources.find(address), address, descriptor);
    }

    private BlobDescriptor presentAddress(Found found) {
        if (found.storage() != Storage.PAYLOAD) {
            return found.descriptor();
        }
        Payload own = payloadAt(found);
        return new BlobDescriptor(own.store().root() + own.key(), own.offset(), own.length());
    }
}
