package dev.inlet.iceberg;

import dev.inlet.paimon.iceberg.ShownFile;
import dev.inlet.port.CatalogTable;
import dev.inlet.table.InvalidTable;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.PartitionData;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.Decimal;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.data.Timestamp;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeFamily;
import org.apache.paimon.types.RowType;

/** Describes a table's data files to Iceberg: their partitions, and the bounds by which readers skip them. */
final class FileEntries {
    private final CatalogTable table;
    private final RowType partitionType;
    private final PartitionSpec spec;

    FileEntries(CatalogTable table) {
        this.table = table;
        this.partitionType = table.paimon().rowType().project(table.paimon().partitionKeys());
        Schema keys = IcebergTypes.schema(partitionType, List.of());
        PartitionSpec.Builder builder = PartitionSpec.builderFor(keys);
        keys.columns().forEach(key -> builder.identity(key.name()));
        this.spec = builder.build();
    }

    /** It never changes, since Paimon's partition columns do not. */
    PartitionSpec spec() {
        return spec;
    }

    DataFile of(ShownFile file) {
        if (!file.path().endsWith(".parquet")) {
            throw new InvalidTable("Iceberg readers cannot be shown " + table.name() + ", because its file "
                    + file.path() + " is not Parquet. Overwrite those rows, or remove inlet.iceberg.");
        }
        DataFiles.Builder builder = DataFiles.builder(spec)
                .withPath(file.path())
                .withFormat(FileFormat.PARQUET)
                .withFileSizeInBytes(file.bytes())
                .withMetrics(metricsOf(file));
        return (spec.isPartitioned() ? builder.withPartition(partitionOf(file)) : builder).build();
    }

    private PartitionData partitionOf(ShownFile file) {
        PartitionData partition = new PartitionData(spec.partitionType());
        for (int i = 0; i < partition.size(); i++) {
            int index =
                    partitionType.getFieldIndexByFieldId(spec.fields().get(i).sourceId());
            DataType type = partitionType.getTypeAt(index);
            Object value = InternalRow.createFieldGetter(type.nullable(), index).getFieldOrNull(file.partition());
            partition.set(i, value == null ? null : valueOf(value, partition.getType(i)));
        }
        return partition;
    }

    private static Metrics metricsOf(ShownFile file) {
        Map<Integer, Long> values = new HashMap<>();
        Map<Integer, Long> nulls = new HashMap<>();
        Map<Integer, ByteBuffer> lower = new HashMap<>();
        Map<Integer, ByteBuffer> upper = new HashMap<>();
        for (ShownFile.Bounds bounds : file.bounds().get()) {
            int id = bounds.column().id();
            Optional<Type> type = IcebergTypes.primitive(bounds.column().type());
            if (type.isEmpty() || bounds.nulls() == null) {
                continue;
            }
            values.put(id, file.rows());
            nulls.put(id, bounds.nulls());
            // Bounds of floating-point numbers are safe only beside a count of NaNs, which Paimon does not keep.
            if (bounds.least() != null
                    && bounds.most() != null
                    && !bounds.column().type().is(DataTypeFamily.APPROXIMATE_NUMERIC)) {
                lower.put(id, Conversions.toByteBuffer(type.get(), valueOf(bounds.least(), type.get())));
                upper.put(id, Conversions.toByteBuffer(type.get(), valueOf(bounds.most(), type.get())));
            }
        }
        return new Metrics(file.rows(), null, values, nulls, null, lower, upper);
    }

    private static Object valueOf(Object paimons, Type type) {
        return switch (type.typeId()) {
            case INTEGER -> Integer.valueOf(((Number) paimons).intValue());
            case TIME -> Long.valueOf((Integer) paimons * 1_000L);
            case TIMESTAMP -> Long.valueOf(((Timestamp) paimons).toMicros());
            case DECIMAL -> ((Decimal) paimons).toBigDecimal();
            case STRING -> ((BinaryString) paimons).toString();
            case BINARY -> ByteBuffer.wrap((byte[]) paimons);
            default -> paimons;
        };
    }
}
