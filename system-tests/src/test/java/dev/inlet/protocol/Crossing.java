package dev.inlet.protocol;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.types.DataTypes;

/** One bucket mode, merge engine, changelog producer and file format, for a table of {@code (id, p, a, b, v)}. */
record Crossing(Buckets buckets, Engine engine, Producer producer, String format) {
    private static final List<String> FORMATS = List.of("parquet", "orc", "avro");

    enum Buckets {
        FIXED("bucket=2"),
        HASH_DYNAMIC("dynamic-bucket.target-row-num=8"),
        KEY_DYNAMIC("dynamic-bucket.target-row-num=8"),
        POSTPONE("bucket=-2");

        final String options;

        Buckets(String options) {
            this.options = options;
        }
    }

    enum Engine {
        DEDUPLICATE("merge-engine=deduplicate"),
        SEQUENCE_FIELD("sequence.field=v"),
        PARTIAL_UPDATE("merge-engine=partial-update"),
        SEQUENCE_GROUP("merge-engine=partial-update fields.v.sequence-group=a,b"),
        REMOVING("merge-engine=partial-update partial-update.remove-record-on-delete=true"),
        AGGREGATION("merge-engine=aggregation fields.a.aggregate-function=sum fields.b.ignore-retract=true"
                + " fields.v.aggregate-function=max fields.v.ignore-retract=true"),
        FIRST_ROW("merge-engine=first-row ignore-delete=true");

        final String options;

        Engine(String options) {
            this.options = options;
        }
    }

    enum Producer {
        NONE("changelog-producer=none"),
        INPUT("changelog-producer=input"),
        LOOKUP("changelog-producer=lookup"),
        FULL_COMPACTION("changelog-producer=full-compaction"),
        DELETION_VECTORS("changelog-producer=lookup deletion-vectors.enabled=true");

        final String options;

        Producer(String options) {
            this.options = options;
        }
    }

    static List<Crossing> all() {
        List<Crossing> all = new ArrayList<>();
        for (Buckets buckets : Buckets.values()) {
            for (Engine engine : Engine.values()) {
                for (Producer producer : Producer.values()) {
                    all.add(new Crossing(buckets, engine, producer, FORMATS.get(all.size() % FORMATS.size())));
                }
            }
        }
        return all;
    }

    /** Under the other engines a key stays in its first partition, which a table without partitions cannot mimic. */
    boolean movesKeys() {
        return buckets == Buckets.KEY_DYNAMIC && (engine == Engine.DEDUPLICATE || engine == Engine.FIRST_ROW);
    }

    Schema schema() {
        return table(buckets.options).partitionKeys("p").build();
    }

    /** The table for a plain writer, which has no assigner: one bucket, and no partitions for a key to move between. */
    Schema plainSchema() {
        return table("bucket=1").build();
    }

    String tableFile() {
        Schema schema = schema();
        return schema.fields().stream()
                        .map(column -> "{name: " + column.name() + ", type: "
                                + column.type().asSQLString() + "}")
                        .collect(Collectors.joining(", ", "columns: [", "]\n"))
                + "partition-by: [p]\nprimary-key: " + schema.primaryKeys() + "\n"
                + schema.options().entrySet().stream()
                        .map(option -> option.getKey() + ": '" + option.getValue() + "'")
                        .collect(Collectors.joining(", ", "options: {inlet.op-column: op, ", "}"));
    }

    private Schema.Builder table(String bucketOptions) {
        Map<String, String> options = new TreeMap<>(Map.of("file.format", format));
        for (String option : String.join(" ", bucketOptions, engine.options, producer.options)
                .split(" ", -1)) {
            options.put(option.substring(0, option.indexOf('=')), option.substring(option.indexOf('=') + 1));
        }
        return Schema.newBuilder()
                .column("id", DataTypes.INT())
                .column("p", DataTypes.INT())
                .column("a", DataTypes.INT())
                .column("b", DataTypes.STRING())
                .column("v", DataTypes.INT())
                .primaryKey(buckets == Buckets.KEY_DYNAMIC ? List.of("id") : List.of("id", "p"))
                .options(options);
    }
}
