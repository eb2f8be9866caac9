package dev.inlet.blob;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlet.decode.Payloads;
import dev.inlet.paimon.blob.View;
import dev.inlet.rows.BlobCell;
import dev.inlet.table.BlobAddress;
import dev.inlet.table.BlobColumns;
import dev.inlet.table.BlobColumns.Input;
import dev.inlet.table.BlobColumns.Storage;
import java.nio.charset.CharacterCodingException;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.apache.paimon.data.BlobDescriptor;

/**
 * Follows the pointers in one load's files. Safe for many threads.
 *
 * @param staged whether the files were dropped into staging, and not given to the command
 * @param sent finds a payload that the command has sent with a file, by that file's key and its own path from the table's folder
 * @param cellOf makes the cell for a payload that the table copies
 * @param described is told the key, in the host's store, of each object that a stored descriptor will point at
 */
record LoadPayloads(
        BlobSources sources,
        BlobColumns columns,
        boolean staged,
        BiFunction<String, String, Optional<Payload>> sent,
        Cells cellOf,
        Consumer<String> described)
        implements Payloads {

    interface Cells {
        byte[] of(Payload payload, boolean roomy);
    }

    /** A descriptor of version 1 lacks only the magic number. */
    private static final int MAGIC_BYTES = Long.BYTES;

    @Override
    public Input inputOf(String column) {
        return columns.inputOf(column);
    }

    @Override
    public byte[] follow(Pointer pointer, boolean roomy) {
        if (inputOf(pointer.column()) == Input.VIEW) {
            byte[] bytes = pointer.value().array();
            sources.upstream(View.parse(bytes).orElseThrow(PayloadFaults::notAView));
            return BlobCell.inline(bytes);
        }
        BlobDescriptor given = descriptorOf(pointer);
        BlobAddress address = sources.resolve(pointer.file(), given.uri());
        if (columns.storageOf(pointer.column()) == Storage.DESCRIPTOR) {
            return BlobCell.inline(toStore(given, address).serialize());
        }
        Payload object = sentPath(given, address)
                .filter(path -> !staged)
                .map(path -> sent.apply(pointer.file(), path)
                        .or(() -> sources.lookUp(address))
                        .orElseThrow(() -> PayloadFaults.notSent(given.uri(), address)))
                .orElseGet(() -> sources.find(address));
        return cellOf.of(BlobSources.range(object, address, given), roomy);
    }

    /** The path under which the command would send the payload of a pointer, if it would. */
    Optional<String> sentPath(Pointer pointer) {
        if (columns.storageOf(pointer.column()) != Storage.PAYLOAD) {
            return Optional.empty();
        }
        BlobDescriptor given = descriptorOf(pointer);
        return sentPath(given, sources.resolve(pointer.file(), given.uri()));
    }

    private Optional<String> sentPath(BlobDescriptor given, BlobAddress address) {
        return BlobAddress.isAbsolute(given.uri()) ? Optional.empty() : address.below(sources.staging());
    }

    /** Other readers follow what is stored with no guard, so it must mean to them just what was checked here. */
    private BlobDescriptor toStore(BlobDescriptor given, BlobAddress address) {
        Payload payload = BlobSources.range(sources.find(address), address, given);
        sources.homeKeyOf(address).ifPresent(described);
        boolean plain = BlobAddress.isAbsolute(given.uri())
                && !given.uri().contains("/.")
                && given.uri().endsWith(address.path());
        return plain ? given : new BlobDescriptor(address.toString(), payload.offset(), payload.length());
    }

    private BlobDescriptor descriptorOf(Pointer pointer) {
        return inputOf(pointer.column()) == Input.PATH
                ? new BlobDescriptor(path(pointer), 0, -1)
                : parse(pointer.value().array());
    }

    private static String path(Pointer pointer) {
        try {
            return UTF_8.newDecoder().decode(pointer.value().duplicate()).toString();
        } catch (CharacterCodingException e) {
            throw PayloadFaults.notAPath(BlobSources.MAX_PATH_BYTES);
        }
    }

    /** Paimon takes any first byte below 2 for version 1, and passes over bytes that are left. */
    private static BlobDescriptor parse(byte[] bytes) {
        try {
            BlobDescriptor descriptor = BlobDescriptor.deserialize(bytes);
            if (bytes[0] >= 1 && descriptor.serialize().length == bytes.length + (bytes[0] == 1 ? MAGIC_BYTES : 0)) {
                return descriptor;
            }
        } catch (IllegalArgumentException | UnsupportedOperationException malformed) {
            // Refused below.
        }
        throw PayloadFaults.notADescriptor();
    }
}
