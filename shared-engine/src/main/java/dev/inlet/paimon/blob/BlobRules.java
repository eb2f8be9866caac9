package dev.inlet.paimon.blob;

import dev.inlet.table.AllowedSources;
import dev.inlet.table.BlobColumns;
import dev.inlet.table.InletOption;
import dev.inlet.table.InletOptions;
import dev.inlet.table.InvalidTable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.schema.TableSchema;
import org.apache.paimon.types.ArrayType;
import org.apache.paimon.types.BlobType;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeFamily;
import org.apache.paimon.types.DataTypeRoot;
import org.apache.paimon.types.MapType;
import org.apache.paimon.types.MultisetType;
import org.apache.paimon.types.RowType;

/** The rules for a table with BLOBs, each with its remedy. Paimon checks most of them too, and gives none. */
public final class BlobRules {
    private static final String PAYLOADS = CoreOptions.BLOB_FIELD.key();
    private static final String DESCRIPTORS = CoreOptions.BLOB_DESCRIPTOR_FIELD.key();
    private static final String VIEWS = CoreOptions.BLOB_VIEW_FIELD.key();

    private final TableSchema schema;
    private final RowType columns;
    private final Map<String, String> options;
    private final CoreOptions core;

    private BlobRules(TableSchema schema) {
        this.schema = schema;
        this.columns = schema.logicalRowType();
        this.options = schema.options();
        this.core = CoreOptions.fromMap(options);
    }

    /** The first rule that the table breaks, so that it cannot be written. */
    public static Optional<String> broken(TableSchema schema) {
        return reason(new BlobRules(schema)::check);
    }

    /** The same for a table file, whose slips would do no harm in a table that another engine has changed. */
    public static Optional<String> brokenByDefinition(TableSchema schema) {
        return reason(new BlobRules(schema)::checkDefinition).or(() -> broken(schema));
    }

    private static Optional<String> reason(Runnable check) {
        try {
            check.run();
            return Optional.empty();
        } catch (InvalidTable broken) {
            return Optional.of(String.valueOf(broken.getMessage()));
        }
    }

    private void check() {
        columns.getFields().forEach(this::checkColumn);
        AllowedSources.of(options);
        List<DataField> blobs = BlobColumns.in(columns);
        if (blobs.isEmpty()) {
            return;
        }
        require(
                blobs.size() < columns.getFieldCount(),
                "a table with BLOBs needs a column of another type too. Add one, such as a name.");
        if (schema.primaryKeys().isEmpty()) {
            checkAppendTable();
        } else if (!BlobType.fieldsInBlobFile(columns, core.blobInlineField()).isEmpty()) {
            checkKeyedTable();
        }
    }

    private void checkColumn(DataField column) {
        String name = column.name();
        DataType type = column.type();
        if (!BlobType.isBlobFileField(type)) {
            require(
                    !holdsBlob(type),
                    "its column " + name + " has BLOBs inside " + type.asSQLString() + ". A column can be a BLOB, an"
                            + " ARRAY<BLOB> or a MAP<K, BLOB>; deeper down, use BYTES.");
            return;
        }
        if (type instanceof MapType map) {
            require(
                    map.getKeyType().is(DataTypeFamily.INTEGER_NUMERIC)
                            || map.getKeyType().is(DataTypeFamily.CHARACTER_STRING),
                    "its column " + name + " is a map of BLOBs, whose keys must be integers or text.");
        }
        requireNotIn(schema.primaryKeys(), name, "primary key");
        requireNotIn(schema.partitionKeys(), name, "partition key");
        requireNotIn(schema.bucketKeys(), name, "bucket-key");
        requireNotIn(core.sequenceField(), name, "sequence.field");
        require(column.defaultValue() == null, "its BLOB column " + name + " cannot have a default. Remove it.");
    }

    private static void requireNotIn(List<String> key, String column, String what) {
        require(
                !key.contains(column),
                "its BLOB column " + column + " cannot be part of the " + what + ". Use a name or a hash there.");
    }

    private void checkDefinition() {
        for (DataField column : columns.getFields()) {
            require(
                    !String.valueOf(column.description()).strip().startsWith("__BLOB"),
                    "the comment of " + column.name()
                            + " is a directive for SQL. Give the column the type BLOB, and list it in " + PAYLOADS
                            + ", " + DESCRIPTORS + " or " + VIEWS + ".");
        }
        String paths = InletOption.BLOB_PATHS.key();
        String copied = InletOption.BLOB_DESCRIPTORS.key();
        List.of(PAYLOADS, DESCRIPTORS, VIEWS, paths, copied)
                .forEach(option -> listed(option).forEach(column -> requireBlob(option, column)));
        for (String option : List.of(DESCRIPTORS, VIEWS)) {
            for (String column : listed(option)) {
                require(
                        columns.getField(column).type().is(DataTypeRoot.BLOB),
                        option + " takes only columns of the type BLOB, and " + column + " is an array or a map."
                                + " List it in " + PAYLOADS + " instead.");
            }
        }
        requireApart(DESCRIPTORS, VIEWS);
        requireApart(paths, VIEWS);
        requireApart(copied, VIEWS);
        requireApart(paths, copied);
    }

    /** Checks the options that one load adds. */
    public static void checkLoad(RowType columns, InletOptions options) {
        for (InletOption option : List.of(InletOption.BLOB_PATHS, InletOption.BLOB_DESCRIPTORS)) {
            BlobColumns.listed(options.get(option).orElse(null))
                    .forEach(column -> requireBlob(columns, option.key(), column));
        }
    }

    private void requireBlob(String option, String column) {
        requireBlob(columns, option, column);
    }

    private static void requireBlob(RowType columns, String option, String column) {
        require(columns.containsField(column), option + " lists " + column + ", which is not a column. Correct it.");
        DataType type = columns.getField(column).type();
        require(
                BlobType.isBlobFileField(type),
                option + " lists " + column + ", which is of the type " + type.asSQLString()
                        + ". Give it the type BLOB, ARRAY<BLOB> or MAP<K, BLOB>.");
    }

    private void requireApart(String one, String other) {
        for (String column : listed(one)) {
            require(
                    !listed(other).contains(column),
                    column + " is in both " + one + " and " + other + ". Remove it from one of them.");
        }
    }

    private void checkAppendTable() {
        require(
                core.rowTrackingEnabled() && core.dataEvolutionEnabled(),
                "with BLOBs and no primary key, it needs the options row-tracking.enabled: true and"
                        + " data-evolution.enabled: true. Add both.");
        require(
                core.bucket() == -1,
                "with BLOBs and no primary key, it cannot have buckets. Remove the option bucket.");
    }

    private void checkKeyedTable() {
        String because = "with BLOBs and a primary key, ";
        require(
                core.mergeEngine() == CoreOptions.MergeEngine.DEDUPLICATE,
                because + "its merge-engine must be deduplicate, not " + core.mergeEngine() + ". Remove that option.");
        require(
                core.changelogProducer() == CoreOptions.ChangelogProducer.NONE,
                because + "its changelog-producer must be none, not " + core.changelogProducer()
                        + ". Remove that option.");
        require(
                core.dataFileExternalPaths() == null,
                because + "it cannot have data-file.external-paths. Remove that option.");
        for (DataField column : BlobType.fieldsInBlobFile(columns, core.blobInlineField())) {
            require(
                    column.type().isNullable() || !schema.crossPartitionUpdate() || core.bucket() != -1,
                    "a key that moves to another partition is deleted in the old one, and Paimon stores a delete with"
                            + " null in the BLOB column " + column.name() + ". Remove its NOT NULL.");
        }
        require(!core.pkClusteringOverride(), because + "it cannot have pk-clustering-override. Remove that option.");
    }

    private List<String> listed(String option) {
        return BlobColumns.listed(options.get(option));
    }

    private static boolean holdsBlob(DataType type) {
        return switch (type.getTypeRoot()) {
            case BLOB -> true;
            case ARRAY -> holdsBlob(((ArrayType) type).getElementType());
            case MULTISET -> holdsBlob(((MultisetType) type).getElementType());
            case MAP -> holdsBlob(((MapType) type).getKeyType()) || holdsBlob(((MapType) type).getValueType());
            case ROW -> ((RowType) type).getFieldTypes().stream().anyMatch(BlobRules::holdsBlob);
            default -> false;
        };
    }

    private static void require(boolean kept, String otherwise) {
        if (!kept) {
            throw new InvalidTable(otherwise);
        }
    }
}
