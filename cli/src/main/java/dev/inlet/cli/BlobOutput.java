package dev.inlet.cli;

import dev.inlet.blob.Payload;
import dev.inlet.blob.Reach;
import dev.inlet.blob.StoredBlobs;
import dev.inlet.blob.UnreadableBlob;
import dev.inlet.port.CatalogTable;
import dev.inlet.read.BlobValues;
import dev.inlet.table.BlobColumns.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.data.Blob;
import org.apache.paimon.data.BlobDescriptor;
import org.jspecify.annotations.Nullable;

/** What the command prints for a BLOB: its payload, its descriptor, or the name of the file in which it saved it. */
final class BlobOutput implements BlobValues {
    /** A payload is in memory several times over by the time its row is a line of base64. */
    private static final int HEAP_FOR_EACH_PRINTED_BYTE = 10;

    private static final long MAX_PRINTED_BYTES = 1L << 30;

    private final Reach reach;
    private final CatalogTable table;
    private final @Nullable Path folder;
    private final boolean descriptors;
    private final boolean followsViews;
    private @Nullable StoredBlobs stored;
    private long saved;
    private long rowBytes;

    /** @param folder where to save the payloads, if they are to be saved */
    BlobOutput(Reach reach, CatalogTable table, @Nullable Path folder, boolean descriptors) {
        Map<String, String> options = table.paimon().options();
        this.reach = reach;
        this.table = table;
        this.folder = folder;
        this.descriptors = descriptors || CoreOptions.fromMap(options).blobAsDescriptor();
        this.followsViews = CoreOptions.fromMap(options).blobViewResolveEnabled();
        if (folder != null) {
            requireEmpty(folder);
        }
    }

    @Override
    public void nextRow() {
        rowBytes = 0;
    }

    @Override
    public @Nullable Object of(String column, Blob blob) {
        if (stored == null) {
            stored = new StoredBlobs(reach, table);
        }
        Path into = folder;
        if (into != null) {
            return stored.payloadOf(column, blob)
                    .map(payload -> save(column, payload, into))
                    .orElse(null);
        }
        if (!followsViews && stored.storageOf(column) == Storage.VIEW) {
            return Blob.serializeBlob(blob);
        }
        return descriptors
                ? stored.descriptorOf(column, blob)
                        .map(BlobDescriptor::serialize)
                        .orElse(null)
                : stored.payloadOf(column, blob)
                        .map(payload -> bytes(column, payload))
                        .orElse(null);
    }

    private byte[] bytes(String column, Payload payload) {
        long most = Math.min(MAX_PRINTED_BYTES, Runtime.getRuntime().maxMemory() / HEAP_FOR_EACH_PRINTED_BYTE);
        rowBytes += payload.length();
        if (rowBytes > most) {
            throw new UnreadableBlob(String.format(
                    Locale.ROOT,
                    "%s, column %s: a row's payloads have more than %,d bytes, which is too much to print. Add"
                            + " --save-blobs DIR or --descriptors, or leave the column out with --columns.",
                    table.name(),
                    column,
                    most));
        }
        return payload.bytes();
    }

    /** Nothing that a producer wrote goes into the name. */
    private String save(String column, Payload payload, Path into) {
        String name = String.format(Locale.ROOT, "%.64s-%06d", column.replaceAll("[^A-Za-z0-9_]", "_"), ++saved);
        try (InputStream in = payload.open(count -> {})) {
            Files.copy(in, into.resolve(name));
            return name;
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write " + into.resolve(name) + ": " + e, e);
        }
    }

    /** An empty file may be where the shell sends the rows. */
    private static void requireEmpty(Path folder) {
        try (Stream<Path> entries = Files.list(Files.createDirectories(folder))) {
            if (entries.anyMatch(entry -> entry.toFile().length() > 0)) {
                throw new WrongUsage(folder + " is not empty. Give --save-blobs a new folder.");
            }
        } catch (IOException e) {
            throw new WrongUsage("Cannot use " + folder + " as a folder for --save-blobs: " + e);
        }
    }
}
