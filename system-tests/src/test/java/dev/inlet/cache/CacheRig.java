package dev.inlet.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlet.blob.Reach;
import dev.inlet.blob.StoredBlobs;
import dev.inlet.catalogs.Catalogs;
import dev.inlet.local.FolderStore;
import dev.inlet.local.SystemClock;
import dev.inlet.maintain.Chore;
import dev.inlet.maintain.Report;
import dev.inlet.paimon.PaimonCatalog;
import dev.inlet.port.ObjectStore;
import dev.inlet.port.OutsideStores;
import dev.inlet.protocol.Rig;
import dev.inlet.protocol.Worker;
import dev.inlet.read.Query;
import dev.inlet.read.TableRows;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** A rig whose warehouse lies behind recording endpoints. */
abstract class CacheRig {
    static final String ALL = "read,meta,exists,write";
    static final String COLUMNS = "columns: [{name: id, type: BIGINT NOT NULL}, {name: note, type: STRING}]\n";
    static final String WITH_BLOB = COLUMNS.replace("STRING", "BLOB");

    @TempDir
    Path folder;

    ObjectStore bucket;
    Endpoints endpoints;
    Rig rig;
    private int files;

    static Map<String, String> oneTarget(String policy) {
        return new HashMap<>(
                Map.of("io-cache.enabled", "true", "io-cache.policy", policy, "io-cache.endpoint", "near"));
    }

    /** The usual endpoint is a cache here. */
    static Map<String, String> twoTargets(String policy) {
        return Map.of(
                "io-cache.enabled", "true",
                "io-cache.policy", policy,
                "io-cache.targets", "near,far",
                "io-cache.target.near.endpoint", "near",
                "io-cache.target.far.endpoint", "far",
                "io-cache.routes", "meta=near;data,bucket-index=far",
                "s3.endpoint", "usual",
                "io-cache.origin.endpoint", "origin");
    }

    /** As a stack's own bucket is, the warehouse is then the home's. */
    Rig openInHome(Map<String, String> options) {
        return open(options, true);
    }

    Rig open(Map<String, String> routing) {
        Map<String, String> options = new HashMap<>(routing);
        options.put("warehouse", Endpoints.ROOT + "warehouse");
        return open(options, false);
    }

    private Rig open(Map<String, String> options, boolean inHome) {
        bucket = new FolderStore(folder.resolve("bucket"));
        endpoints = new Endpoints(bucket);
        rig = new Rig(
                folder.resolve("home"),
                (home, trapped) -> new PaimonCatalog(
                        inHome ? endpoints.at("origin") : home,
                        new Catalogs(Map.of()).access(options, new SystemClock()),
                        endpoints));
        return rig;
    }

    @AfterEach
    void closeRig() {
        if (rig != null) {
            rig.close();
        }
    }

    void load(String... rows) {
        rig.worker().hears(rig.stage("file-" + files++ + ".csv", rows)).drain();
    }

    Report begin(Chore chore) {
        Worker worker = rig.worker();
        return worker.engine()
                .maintenance()
                .run(chore, Optional.of(Rig.ORDERS), false, worker.invocation())
                .get(0);
    }

    void finish(Chore chore) {
        Report report = begin(chore);
        assertThat(report.isFault()).as("a fault: %s", report.note()).isFalse();
        rig.worker().drain();
    }

    /** As {@link Rig#rows}, with each BLOB's payload as text. */
    List<String> rows() {
        StoredBlobs blobs = new StoredBlobs(new Reach(rig.store(), rig.catalog(), OutsideStores.NONE), rig.table());
        List<String> rows = new ArrayList<>();
        new TableRows(
                        rig.table(),
                        Query.ALL,
                        (column, blob) -> new String(
                                blobs.payloadOf(column, blob).orElseThrow().bytes(), StandardCharsets.UTF_8))
                .forEachWhile(() -> true, row -> rows.add(row.get(0) + "," + row.get(1)));
        rows.sort(null);
        return rows;
    }

    List<String> keysOf(String type) {
        return bucket.walk("warehouse/")
                .map(object -> object.key())
                .filter(key -> new Request("origin", "", key).type().equals(type))
                .toList();
    }
}
