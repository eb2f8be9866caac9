package dev.inlet.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlet.admit.StagedKey;
import dev.inlet.blob.Media;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.paimon.blob.ManagedBlobReferenceFile;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.fs.Path;
import org.apache.paimon.manifest.ManifestEntry;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.DataTypeRoot;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.RowType;

/** Gives the tables of every fifth seed a BLOB column. A row's payload follows from where the row came from. */
final class Photos {
    static final String COLUMN = "photo";
    static final int EVERY_NTH_SEED = 5;

    /** Those whose files name the payloads, or that write no rows of inlet's. */
    static final Set<Class<? extends Activity>> ACTIVITIES =
            Set.of(Producers.class, Sweeps.class, Operators.class, OtherEngine.class, Chores.class);

    private Photos() {}

    static Schema addTo(Schema plain) {
        Map<String, String> options = new HashMap<>(plain.options());
        if (plain.primaryKeys().isEmpty()) {
            if (options.containsKey("bucket")) {
                return plain;
            }
            options.putAll(Map.of("row-tracking.enabled", "true", "data-evolution.enabled", "true"));
        }
        options.put("inlet.blob-paths", COLUMN);
        List<DataField> columns = new ArrayList<>(plain.fields());
        columns.add(new DataField(columns.size(), COLUMN, DataTypes.BLOB()));
        return new Schema(columns, plain.partitionKeys(), plain.primaryKeys(), options, null);
    }

    static boolean areIn(World world, SimulatedTable table) {
        return world.catalog
                .find(table.name)
                .filter(found -> found.paimon().rowType().containsField(COLUMN))
                .isPresent();
    }

    static String pathOf(Row row) {
        return payloadOf(row) == null ? "" : "_photos/" + row.file() + "-" + row.place();
    }

    static void upload(World world, SimulatedTable table, InputText text) {
        text.rows().stream()
                .filter(row -> payloadOf(row) != null)
                .forEach(row -> world.store.put(StagedKey.folderOf(table.name) + pathOf(row), payloadOf(row)));
    }

    /** Reads the payload of a row that Paimon has read. */
    static void check(Row row, InternalRow stored, RowType type) {
        int column = type.getFieldIndex(COLUMN);
        if (column >= 0 && type.getTypeAt(column).is(DataTypeRoot.BLOB)) {
            byte[] payload =
                    stored.isNullAt(column) ? null : stored.getBlob(column).toData();
            Promise.EXACTLY_ONCE.require(Arrays.equals(payload, payloadOf(row)), () -> row + " has another payload");
        }
    }

    /** How many sidecars and packs the live data files need. */
    static long filesBeside(FileStoreTable table) {
        Set<String> files = new HashSet<>();
        for (ManifestEntry entry : table.store().newScan().plan().files()) {
            Path bucket = table.store().pathFactory().bucketPath(entry.partition(), entry.bucket());
            for (String sidecar : entry.file().extraFiles()) {
                files.add(sidecar);
                try {
                    ManagedBlobReferenceFile.read(table.fileIO(), new Path(bucket, sidecar))
                            .forEach(pack -> files.add(pack.relativePath()));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        }
        return files.size();
    }

    /** Some are null, as all of another engine's are; some are empty; and some are streamed by the writer. */
    private static byte[] payloadOf(Row row) {
        long kind = row.file() == 0 ? 0 : (3 * row.file() + row.place()) % 11;
        if (kind == 0) {
            return null;
        }
        byte[] name = (row.file() + "." + row.place()).getBytes(UTF_8);
        return Arrays.copyOf(name, kind == 1 ? 0 : kind == 6 ? Media.LARGE : name.length);
    }
}
