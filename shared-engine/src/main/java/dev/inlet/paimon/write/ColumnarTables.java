package dev.inlet.paimon.write;

import dev.inlet.paimon.write.block.Form;
import dev.inlet.paimon.write.block.KeySort;
import dev.inlet.paimon.write.parquet.ParquetFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.types.DataTypeRoot;

/**
 * The tables for which {@link ColumnarEncoding} writes what Paimon would. It lists what is known to be safe, so a table
 * with an option that Paimon gains later goes to Paimon's own writer.
 */
final class ColumnarTables {
    /** Options that the columnar path follows, or that have no bearing on new data files. */
    private static final Set<String> ANY_VALUE = words("""
            path branch type owner comment auto-create
            bucket bucket-key bucket-append-ordered bucket-function.type
            file.block-size file.compression.zstd-level file.suffix.include.compression target-file-size
            data-file.prefix data-file.path-directory
            metadata.stats-mode metadata.stats-dense-store metadata.stats-keep-first-n-columns
            sequence.field rowkind.field ignore-delete ignore-update-before dynamic-partition-overwrite
            write-only async-file-write write.sequence-number-init-mode num-levels force-lookup
            """);

    /** The beginnings of further such options. */
    private static final Set<String> ANY_VALUE_UNDER = words("""
            inlet. snapshot. changelog. changelog-producer. tag. consumer partition. metastore.
            manifest commit. compaction. full-compaction. num-sorted-run. deletion-vector lookup
            scan. read. source. sink. streaming-read- continuous. write-buffer- metadata.iceberg.
            dynamic-bucket. cross-partition-upsert.
            """);

    private static final Map<String, Set<String>> SOME_VALUES = Map.of(
            "file.format", Set.of("parquet"),
            "merge-engine", Set.of("deduplicate"),
            "changelog-producer", Set.of("none", "lookup", "full-compaction"));

    private ColumnarTables() {}

    static boolean include(FileStoreTable table) {
        return table.rowType().getFieldTypes().stream()
                        .allMatch(type -> Form.of(type) != Form.NESTED && !type.is(DataTypeRoot.BLOB))
                && sortable(table, table.schema().trimmedPrimaryKeys())
                && sortable(table, table.coreOptions().sequenceField())
                && table.options().entrySet().stream().allMatch(option -> allows(option.getKey(), option.getValue()));
    }

    private static boolean sortable(FileStoreTable table, List<String> columns) {
        return table.rowType().project(columns).getFieldTypes().stream()
                .map(Form::of)
                .allMatch(KeySort::orders);
    }

    private static boolean allows(String key, String value) {
        return ANY_VALUE.contains(key)
                || ANY_VALUE_UNDER.stream().anyMatch(key::startsWith)
                || SOME_VALUES.getOrDefault(key, Set.of()).contains(value)
                || (key.equals("file.compression") && ParquetFormat.compresses(value))
                || (key.startsWith("fields.") && key.endsWith(".stats-mode"));
    }

    private static Set<String> words(String text) {
        return Set.of(text.strip().split("\\s+"));
    }
}
