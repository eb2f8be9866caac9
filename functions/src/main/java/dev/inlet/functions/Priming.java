package dev.inlet.functions;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlet.Engine;
import dev.inlet.admit.StagedKey;
import dev.inlet.aws.Rehearsal;
import dev.inlet.define.TableFile;
import dev.inlet.define.Tables;
import dev.inlet.host.Host;
import dev.inlet.host.Invocation;
import dev.inlet.host.Settings;
import dev.inlet.ledger.Load;
import dev.inlet.ledger.LoadState;
import dev.inlet.local.FolderStore;
import dev.inlet.local.MemoryLedger;
import dev.inlet.local.ProcessQueue;
import dev.inlet.local.SystemClock;
import dev.inlet.paimon.PaimonCatalog;
import dev.inlet.port.ObjectStore;
import dev.inlet.port.ObjectVersion;
import dev.inlet.table.TableName;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Real loads into a scratch folder, made before SnapStart takes its image, so that a restored instance finds its classes
 * loaded and Paimon's code generated. It reaches no service and keeps no object, so clones share nothing that was drawn at
 * random.
 */
final class Priming {
    private static final TableName APPENDED = new TableName("priming", "appended");
    private static final TableName KEYED = new TableName("priming", "keyed");
    private static final TableName INFERRED = new TableName("priming", "inferred");
    private static final String COLUMNS = """
            columns:
              - {name: id, type: BIGINT NOT NULL}
              - {name: day, type: DATE NOT NULL}
              - {name: note, type: STRING}
              - {name: amount, type: "DECIMAL(12, 2)"}
              - {name: weight, type: DOUBLE}
              - {name: at, type: TIMESTAMP(6)}
            partition-by: [day]
            """;
    private static final String CSV = """
            id,day,note,amount,weight,at
            1,2026-01-31,"a, b",12.50,0.5,2026-01-31 08:05:00
            """;
    private static final String JSON = """
            {"id": 2, "day": "2026-01-31", "note": null, "amount": 3, "weight": 1e3, "at": "2026-01-31T08:05:00"}
            """;

    private final ObjectStore store;
    private final PaimonCatalog catalog;
    private final ProcessQueue queue = new ProcessQueue();
    private final Invocation invocation = Invocation.unlimited("priming");
    private final Engine engine;

    private Priming(Path folder) {
        store = new FolderStore(folder);
        catalog = new PaimonCatalog(store, Map.of());
        engine = new Engine(new Host(
                store,
                new MemoryLedger(Integer.MAX_VALUE),
                queue,
                new SystemClock(),
                catalog,
                Settings.forFunctions().withSettlingTime(Duration.ZERO),
                new Log("priming", new PrintStream(OutputStream.nullOutputStream(), false, UTF_8)),
                owner -> false));
    }

    static void run() throws IOException {
        Rehearsal.run();
        Path folder = Files.createTempDirectory("inlet-priming-");
        try {
            new Priming(folder).loadEachKind();
        } finally {
            try (Stream<Path> all = Files.walk(folder)) {
                for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(path);
                }
            }
        }
    }

    private void loadEachKind() throws IOException {
        create(APPENDED, "");
        create(KEYED, "primary-key: [day, id]\noptions: {bucket: 2}");
        load(APPENDED, "a.csv", CSV.getBytes(UTF_8));
        load(KEYED, "a.parquet", aDataFile());
        load(KEYED, "b.jsonl", JSON.getBytes(UTF_8));
        load(INFERRED, "a.csv", CSV.getBytes(UTF_8));
    }

    private void create(TableName table, String keys) {
        byte[] yaml = ("table: " + table + "\n" + COLUMNS + keys).getBytes(UTF_8);
        new Tables(catalog).apply(TableFile.parse("priming.yaml", new ByteArrayInputStream(yaml)), false, false);
    }

    private byte[] aDataFile() throws IOException {
        ObjectVersion file = store.walk("")
                .filter(object -> object.key().endsWith(".parquet"))
                .findFirst()
                .orElseThrow();
        try (InputStream in = store.read(file, 0, ObjectStore.TO_END)) {
            return in.readAllBytes();
        }
    }

    private void load(TableName table, String key, byte[] content) {
        String objectKey = new StagedKey(table, key).objectKey();
        store.put(objectKey, content);
        engine.admit(List.of(objectKey), invocation);
        queue.drain(1, hint -> engine.handle(hint, invocation));
        List<Load> loads = engine.history().loads(table, Instant.EPOCH).toList();
        if (loads.isEmpty() || loads.stream().anyMatch(load -> load.state() != LoadState.LOADED)) {
            throw new IllegalStateException("This function cannot load a file: " + loads);
        }
    }
}
