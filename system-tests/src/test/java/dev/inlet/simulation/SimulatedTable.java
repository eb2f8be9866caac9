package dev.inlet.simulation;

import dev.inlet.ledger.Load;
import dev.inlet.port.ObjectVersion;
import dev.inlet.table.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.types.DataTypes;

/** A table of the workload: its rules, and the record of what was done to it from outside. */
final class SimulatedTable {
    /** The cheapest formats to write and read. The protocol does not look inside them. Maintenance starts early. */
    static final Map<String, String> CATALOG_OPTIONS = Map.of(
            "table-default.file.format",
            "avro",
            "table-default.file.compression",
            "null",
            "table-default.manifest.compression",
            "null",
            "table-default.compaction.min.file-num",
            "2",
            "table-default.num-sorted-run.compaction-trigger",
            "2",
            "table-default.snapshot.num-retained.min",
            "1");

    record Upload(String key, ObjectVersion version, InputText text) {}

    final TableName name;
    final boolean keyed;
    final BucketMode buckets;
    final String onError;
    final String onResend;

    final Map<String, InputText> textsByContent = new HashMap<>();
    final List<Upload> uploads = new ArrayList<>();

    /** How often the command has set out to send a content, and how often it was told that the load is queued. */
    final Map<String, Integer> sendsBegun = new HashMap<>();

    final Map<String, Integer> sendsAnswered = new HashMap<>();
    final Set<String> skippedKeys = new HashSet<>();

    /** The statements and the overwrites, by the keys of their loads. */
    final Map<String, RowEdit> edits = new HashMap<>();

    final Set<String> overwrites = new HashSet<>();
    final List<String> stagedJobs = new ArrayList<>();

    /** Another engine's rows, for the next snapshot. */
    final List<Row> foreignRows = new ArrayList<>();

    /** A table that is missing at first gets the defaults from its first file. */
    SimulatedTable(World world, String table) {
        Dice dice = world.dice;
        boolean missing = dice.chance(0.2);
        name = new TableName("db", table);
        keyed = !missing && dice.chance(0.6);
        buckets = missing ? BucketMode.UNAWARE : BucketMode.random(dice, keyed);
        onError = missing ? "skip-file" : dice.oneOf(List.of("skip-file", "skip-file", "skip-rows", "stop"));
        onResend = missing ? "fail" : dice.oneOf(List.of("load", "load", keyed ? "load" : "fail", "fail", "ignore"));
        if (!missing) {
            world.catalog.create(name, world.hasPhotos ? Photos.addTo(schema(dice)) : schema(dice));
        }
        world.trace.add(
                "",
                "TABLE " + name + (missing ? " missing" : " " + buckets) + ", on-error " + onError + ", on-resend "
                        + onResend);
    }

    boolean isOrdered() {
        return keyed || onError.equals("stop");
    }

    boolean runsAlone(Load load) {
        return edits.containsKey(load.key()) || overwrites.contains(load.key());
    }

    String folder() {
        return "warehouse/" + name.database() + ".db/" + name.table() + "/";
    }

    private Schema schema(Dice dice) {
        Schema.Builder schema = Schema.newBuilder()
                .column("k", DataTypes.BIGINT())
                .column("file", DataTypes.BIGINT())
                .column("place", DataTypes.BIGINT())
                .column("op", DataTypes.STRING())
                .column("note", DataTypes.STRING())
                .option("inlet.on-error", onError)
                .option("inlet.on-resend", onResend);
        if (keyed) {
            schema.primaryKey("k").option("rowkind.field", "op");
        }
        buckets.shape(schema, dice);
        return schema.build();
    }
}
