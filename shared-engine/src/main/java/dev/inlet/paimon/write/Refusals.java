package dev.inlet.paimon.write;

import dev.inlet.paimon.blob.BlobRules;
import dev.inlet.paimon.layout.TableLayout;
import dev.inlet.paimon.write.block.Form;
import dev.inlet.port.CatalogTable;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeFamily;

/** The tables that inlet cannot write correctly, each with its remedy. */
final class Refusals {
    private static final Set<String> FORMATS = Set.of("parquet", "orc", "avro");

    private Refusals() {}

    static Optional<String> of(CatalogTable table) {
        Optional<String> reason = table.paimon() instanceof FileStoreTable paimon
                ? TableLayout.of(table)
                        .refusal()
                        .or(() -> BlobRules.broken(paimon.schema()))
                        .or(() -> columns(paimon))
                        .or(() -> options(paimon.coreOptions()))
                : Optional.of("it is not a Paimon table with snapshots. Load into a table of the type \"table\".");
        return reason.map(text -> "inlet cannot write " + table.name() + ": " + text);
    }

    private static Optional<String> columns(FileStoreTable table) {
        for (DataField column : table.rowType().getFields()) {
            DataType type = column.type();
            boolean partitions = table.partitionKeys().contains(column.name());
            // Paimon names such a folder after the address of an array, so no reader would find it again.
            if (partitions
                    && type.is(DataTypeFamily.BINARY_STRING)
                    && table.coreOptions().legacyPartitionName()) {
                return Optional.of("it is partitioned by the binary column " + column.name()
                        + ". Partition it by a STRING, or create it with partition.legacy-name: false.");
            }
            boolean key = partitions
                    || table.primaryKeys().contains(column.name())
                    || table.schema().bucketKeys().contains(column.name());
            if (key && Form.of(type) == Form.NESTED) {
                return Optional.of("its key column " + column.name() + " is of the type " + type.asSQLString()
                        + ". Use a number, text, date or timestamp as a key.");
            }
        }
        return Optional.empty();
    }

    private static Optional<String> options(CoreOptions options) {
        if (options.toMap().containsKey("upsert-key")) {
            return Optional.of("its upsert-key asks writers to merge rows, and inlet would append them."
                    + " Use a primary key instead.");
        }
        if (!options.branch().equals("main")) {
            return Optional.of(
                    "its option branch hides the main branch, the only one that inlet loads. Remove that option.");
        }
        if (Boolean.parseBoolean(options.toMap().get("sequence.snapshot-ordering"))) {
            return Optional.of("with sequence.snapshot-ordering, the updates of a key within one snapshot have no"
                    + " order. Create the table without that option.");
        }
        if (options.dataFileExternalPaths() != null
                && options.externalPathStrategy() != CoreOptions.ExternalPathStrategy.NONE) {
            return Optional.of("data-file.external-paths puts its files outside the warehouse. Remove that option.");
        }
        return Stream.of(
                        options.fileFormatString(),
                        options.fileFormatPerLevel().get(0),
                        options.changelogFileFormat(),
                        options.toMap().get("vector.file.format"))
                .filter(format -> format != null && !FORMATS.contains(format))
                .findFirst()
                .map(format -> "its files have the format " + format + ". Use parquet, orc or avro.");
    }
}
