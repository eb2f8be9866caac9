package dev.inlet.stream;

import dev.inlet.host.Host;
import dev.inlet.ledger.StreamState;
import dev.inlet.paimon.change.StreamType;
import dev.inlet.port.CatalogTable;
import dev.inlet.read.ChangeRows;
import dev.inlet.table.InferredTypes;
import dev.inlet.table.NewTables;
import dev.inlet.table.TableName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.table.Table;
import org.apache.paimon.types.ArrayType;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeRoot;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.MapType;

/** Finds a stream's target, or creates it: a copy of the source for net changes, and a log for the details. */
record Targets(Host host) {
    private static final int USUAL_BUCKETS = 4;

    StreamState.Bound ensure(TableName name, StreamType type, CatalogTable source, ChangeRows rows) {
        CatalogTable target = host.catalog().find(name).orElseGet(() -> {
            if (!host.settings().createTables()) {
                throw InvalidStream.targetMissing(name);
            }
            host.catalog().create(name, schemaFor(type, source.paimon(), rows));
            return host.catalog().find(name).orElseThrow();
        });
        return new StreamState.Bound(name, target.incarnation());
    }

    private Schema schemaFor(StreamType type, Table source, ChangeRows rows) {
        List<String> names = rows.columns().stream().map(DataField::name).toList();
        boolean updates = type == StreamType.MIN_DELTA && !source.primaryKeys().isEmpty();
        boolean keyed = updates && names.containsAll(source.primaryKeys());
        Schema.Builder schema = Schema.newBuilder();
        rows.columns().forEach(column -> schema.column(column.name(), plain(column.type()), column.description()));
        Map<String, String> options = new HashMap<>(host.catalog().tableDefaults());
        if (keyed) {
            int buckets = CoreOptions.fromMap(source.options()).bucket();
            options.put(CoreOptions.BUCKET.key(), Integer.toString(buckets > 0 ? buckets : USUAL_BUCKETS));
            schema.primaryKey(source.primaryKeys());
        } else if (updates || type == StreamType.DETAIL) {
            schema.column(rows.changeColumn(), DataTypes.STRING()).column(rows.snapshotColumn(), DataTypes.BIGINT());
        }
        if ((keyed ? source.primaryKeys() : names).containsAll(source.partitionKeys())) {
            schema.partitionKeys(source.partitionKeys());
        }
        return schema.options(NewTables.withDefaults(options))
                .options(InferredTypes.marks(values(schema.build(), names)))
                .build();
    }

    /** Nobody has declared their types, so they may widen as the source's do. Those of keys cannot change. */
    private static List<DataField> values(Schema schema, List<String> selected) {
        return schema.fields().stream()
                .filter(field -> selected.contains(field.name())
                        && !schema.primaryKeys().contains(field.name())
                        && !schema.partitionKeys().contains(field.name()))
                .toList();
    }

    /** It may be null, as the source's column may come to be. A BLOB column needs options that are the user's to choose. */
    private static DataType plain(DataType type) {
        if (type instanceof ArrayType array && array.getElementType().is(DataTypeRoot.BLOB)) {
            return DataTypes.ARRAY(DataTypes.BYTES());
        }
        if (type instanceof MapType map && map.getValueType().is(DataTypeRoot.BLOB)) {
            return DataTypes.MAP(map.getKeyType(), DataTypes.BYTES());
        }
        return type.is(DataTypeRoot.BLOB) ? DataTypes.BYTES() : type.copy(true);
    }
}
