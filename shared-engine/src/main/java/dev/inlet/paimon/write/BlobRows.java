package dev.inlet.paimon.write;

import dev.inlet.paimon.write.block.Block;
import dev.inlet.paimon.write.block.BlockRow;
import dev.inlet.paimon.write.block.EmptyValues;
import dev.inlet.rows.BlobCell;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.data.Blob;
import org.apache.paimon.data.GenericArray;
import org.apache.paimon.data.GenericMap;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalArray;
import org.apache.paimon.data.InternalMap;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.fs.SeekableInputStream;
import org.apache.paimon.types.BlobType;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeRoot;
import org.apache.paimon.types.MapType;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;

/**
 * Turns the {@link BlobCell}s of rows into Paimon's BLOBs. Paimon's writer then streams each payload into a pack, before
 * the row enters the sort buffer, or into an append table's BLOB file.
 */
final class BlobRows {
    /** What a request for a payload counts for, however few its bytes. */
    private static final long REQUEST_BYTES = 256 * 1024;

    private final RowType type;
    private final BlobCell.Opener opener;
    private final int[] blobColumns;
    private final List<InternalRow.FieldGetter> getters = new ArrayList<>();

    BlobRows(RowType type, BlobCell.Opener opener) {
        this.type = type;
        this.opener = opener;
        this.blobColumns = IntStream.range(0, type.getFieldCount())
                .filter(column -> BlobType.isBlobFileField(type.getTypeAt(column)))
                .toArray();
        for (int column = 0; column < type.getFieldCount(); column++) {
            int at = column;
            getters.add(
                    BlobType.isBlobFileField(type.getTypeAt(at))
                            ? row -> convert(row, at, this::blob)
                            : InternalRow.createFieldGetter(type.getTypeAt(at), at));
        }
    }

    /** What a writer's copy of the table needs. Paimon's switches would turn an outage into a null. */
    static Map<String, String> writerOptions(CoreOptions given) {
        String buffer = CoreOptions.BLOB_COPY_BUFFER_SIZE.key();
        return Map.of(
                CoreOptions.BLOB_WRITE_NULL_ON_FETCH_FAILURE.key(),
                "false",
                CoreOptions.BLOB_WRITE_NULL_ON_MISSING_FILE.key(),
                "false",
                buffer,
                given.toMap().getOrDefault(buffer, "256 kb"));
    }

    /** The bytes that are still to be copied for these rows. */
    long pendingBytes(Block rows) {
        long[] bytes = {0};
        for (int column : blobColumns) {
            for (int row = 0; row < rows.size(); row++) {
                convert(new BlockRow(rows, row), column, cell -> {
                    if (BlobCell.isRemote(cell)) {
                        bytes[0] +=
                                Math.max(REQUEST_BYTES, BlobCell.asRemote(cell).length());
                    }
                    return cell;
                });
            }
        }
        return bytes[0];
    }

    InternalRow withBlobs(InternalRow row) {
        if (blobColumns.length == 0) {
            return row;
        }
        GenericRow converted = new GenericRow(row.getRowKind(), getters.size());
        for (int column = 0; column < getters.size(); column++) {
            converted.setField(column, getters.get(column).getFieldOrNull(row));
        }
        return converted;
    }

    private @Nullable Object convert(InternalRow row, int column, Function<byte[], Object> cell) {
        DataType of = type.getTypeAt(column);
        if (row.isNullAt(column)) {
            return null;
        }
        if (row.getRowKind().isRetract()) {
            return EmptyValues.of(of);
        }
        if (of.is(DataTypeRoot.BLOB)) {
            return cell.apply(row.getBinary(column));
        }
        if (!(of instanceof MapType map)) {
            return new GenericArray(elements(row.getArray(column), cell));
        }
        InternalMap entries = row.getMap(column);
        InternalArray.ElementGetter key = InternalArray.createElementGetter(map.getKeyType());
        @Nullable Object[] values = elements(entries.valueArray(), cell);
        Map<Object, @Nullable Object> ordered = new LinkedHashMap<>();
        for (int i = 0; i < values.length; i++) {
            ordered.put(key.getElementOrNull(entries.keyArray(), i), values[i]);
        }
        return new GenericMap(ordered);
    }

    private static @Nullable Object[] elements(InternalArray cells, Function<byte[], Object> cell) {
        @Nullable Object[] elements = new Object[cells.size()];
        for (int i = 0; i < elements.length; i++) {
            elements[i] = cells.isNullAt(i) ? null : cell.apply(cells.getBinary(i));
        }
        return elements;
    }

    /** A payload is always a stream: Paimon would look into an array of bytes for a descriptor. */
    private Blob blob(byte[] cell) {
        if (BlobCell.isHeld(cell)) {
            return Blob.fromInputStream(() -> SeekableInputStream.wrap(
                    new ByteArrayInputStream(cell, BlobCell.HEADER_BYTES, cell.length - BlobCell.HEADER_BYTES)));
        }
        if (BlobCell.isRemote(cell)) {
            return Blob.fromInputStream(() -> SeekableInputStream.wrap(opener.open(BlobCell.asRemote(cell))));
        }
        if (BlobCell.isInline(cell)) {
            return Blob.fromBytes(BlobCell.content(cell), null, null, false);
        }
        throw new IllegalStateException("A row came with a BLOB that was never followed to its payload");
    }
}
