package dev.inlet.table;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.types.BlobType;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;

/** What a table's options say of its BLOB columns: what each stores, and what a file gives for it. */
public final class BlobColumns {
    public static final String SOURCE_TABLE = "blob-descriptor.source-table";

    public enum Storage {
        /** The payload, in the table's own files. */
        PAYLOAD,
        DESCRIPTOR,
        VIEW
    }

    public enum Input {
        BYTES,
        PATH,
        DESCRIPTOR,
        VIEW
    }

    private final List<String> descriptors;
    private final List<String> views;
    private final List<String> paths;
    private final @Nullable List<String> copied;
    private final boolean hasSourceTable;

    /** @param own inlet's options, which a load may have added to */
    public BlobColumns(Map<String, String> table, InletOptions own) {
        CoreOptions options = CoreOptions.fromMap(table);
        descriptors = List.copyOf(options.blobDescriptorField());
        views = List.copyOf(options.blobViewField());
        paths = listed(own.get(InletOption.BLOB_PATHS).orElse(null));
        copied = own.get(InletOption.BLOB_DESCRIPTORS).map(BlobColumns::listed).orElse(null);
        hasSourceTable = table.containsKey(SOURCE_TABLE);
    }

    /** The columns of the types BLOB, {@code ARRAY<BLOB>} and {@code MAP<K, BLOB>}. */
    public static List<DataField> in(RowType columns) {
        return columns.getFields().stream()
                .filter(column -> BlobType.isBlobFileField(column.type()))
                .toList();
    }

    /** The entries of an option that is a list with commas. */
    public static List<String> listed(@Nullable String option) {
        return option == null
                ? List.of()
                : Arrays.stream(option.split(","))
                        .map(String::strip)
                        .filter(entry -> !entry.isEmpty())
                        .toList();
    }

    public Storage storageOf(String column) {
        if (views.contains(column)) {
            return Storage.VIEW;
        }
        return descriptors.contains(column) ? Storage.DESCRIPTOR : Storage.PAYLOAD;
    }

    /** Only options decide this. A payload may well look like a descriptor. */
    public Input inputOf(String column) {
        if (views.contains(column)) {
            return Input.VIEW;
        }
        if (paths.contains(column)) {
            return Input.PATH;
        }
        boolean described = descriptors.contains(column) || (copied == null ? hasSourceTable : copied.contains(column));
        return described ? Input.DESCRIPTOR : Input.BYTES;
    }
}
