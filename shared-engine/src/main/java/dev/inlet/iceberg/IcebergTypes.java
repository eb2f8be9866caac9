package dev.inlet.iceberg;

import dev.inlet.paimon.iceberg.CollectionIds;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.paimon.types.ArrayType;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeChecks;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.DecimalType;
import org.apache.paimon.types.MapType;
import org.apache.paimon.types.MultisetType;
import org.apache.paimon.types.RowType;

/** Paimon's types as Iceberg's, under the field ids that Paimon writes into Parquet files. */
public final class IcebergTypes {
    /** Paimon stores finer timestamps as INT96, which Iceberg's format does not have. */
    private static final int MICROSECONDS = 6;

    private IcebergTypes() {}

    /** Whether Iceberg readers get the right values from a file that has one type where the table has another. */
    public static boolean reads(DataType stored, DataType now) {
        Optional<Type> from = of(stored, 0, 0);
        Optional<Type> to = of(now, 0, 0);
        return from.isPresent() && to.isPresent() && reads(from.get(), to.get());
    }

    /** Leaves out each column that Iceberg has no type for, or could not read from a file of one of those schemas. */
    static Schema schema(RowType columns, Collection<RowType> ofFiles) {
        return new Schema(columns.getFields().stream()
                .filter(column -> ofFiles.stream()
                        .filter(file -> file.containsField(column.id()))
                        .allMatch(file -> reads(file.getField(column.id()).type(), column.type())))
                .flatMap(column -> field(column).stream())
                .toList());
    }

    private static boolean reads(Type stored, Type now) {
        if (now.isPrimitiveType()) {
            return stored.isPrimitiveType() && TypeUtil.isPromotionAllowed(stored, now.asPrimitiveType());
        }
        return stored.typeId() == now.typeId()
                && now.asNestedType().fields().stream().allMatch(field -> {
                    NestedField old = stored.asNestedType().field(field.fieldId());
                    return old == null || reads(old.type(), field.type());
                });
    }

    private static Optional<NestedField> field(DataField field) {
        return of(field.type(), field.id(), 0)
                .map(type -> field.type().isNullable()
                        ? NestedField.optional(field.id(), field.name(), type, field.description())
                        : NestedField.required(field.id(), field.name(), type, field.description()));
    }

    private static Optional<Type> of(DataType type, int fieldId, int depth) {
        if (type instanceof RowType row) {
            List<NestedField> fields = new ArrayList<>();
            row.getFields().forEach(child -> field(child).ifPresent(fields::add));
            return fields.size() == row.getFieldCount() ? Optional.of(Types.StructType.of(fields)) : Optional.empty();
        }
        if (type instanceof ArrayType array) {
            int id = CollectionIds.element(fieldId, depth + 1);
            return of(array.getElementType(), fieldId, depth + 1)
                    .map(element -> array.getElementType().isNullable()
                            ? Types.ListType.ofOptional(id, element)
                            : Types.ListType.ofRequired(id, element));
        }
        if (type instanceof MultisetType multiset) {
            return of(DataTypes.MAP(multiset.getElementType(), DataTypes.INT().notNull()), fieldId, depth);
        }
        return type instanceof MapType map ? mapOf(map, fieldId, depth + 1) : primitive(type);
    }

    private static Optional<Type> mapOf(MapType map, int fieldId, int depth) {
        int keyId = CollectionIds.key(fieldId, depth);
        int valueId = CollectionIds.value(fieldId, depth);
        // Collections on both sides would share their ids.
        return primitive(map.getKeyType()).flatMap(key -> of(map.getValueType(), fieldId, depth)
                .map(value -> map.getValueType().isNullable()
                        ? Types.MapType.ofOptional(keyId, valueId, key, value)
                        : Types.MapType.ofRequired(keyId, valueId, key, value)));
    }

    static Optional<Type> primitive(DataType type) {
        return Optional.ofNullable(
                switch (type.getTypeRoot()) {
                    case BOOLEAN -> Types.BooleanType.get();
                    case TINYINT, SMALLINT, INTEGER -> Types.IntegerType.get();
                    case BIGINT -> Types.LongType.get();
                    case FLOAT -> Types.FloatType.get();
                    case DOUBLE -> Types.DoubleType.get();
                    case DECIMAL ->
                        Types.DecimalType.of(((DecimalType) type).getPrecision(), ((DecimalType) type).getScale());
                    case CHAR, VARCHAR -> Types.StringType.get();
                    case BINARY, VARBINARY -> Types.BinaryType.get();
                    case DATE -> Types.DateType.get();
                    case TIME_WITHOUT_TIME_ZONE -> Types.TimeType.get();
                    case TIMESTAMP_WITHOUT_TIME_ZONE -> isCoarse(type) ? Types.TimestampType.withoutZone() : null;
                    case TIMESTAMP_WITH_LOCAL_TIME_ZONE -> isCoarse(type) ? Types.TimestampType.withZone() : null;
                    default -> null;
                });
    }

    private static boolean isCoarse(DataType timestamp) {
        return DataTypeChecks.getPrecision(timestamp) <= MICROSECONDS;
    }
}
