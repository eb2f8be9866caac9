package dev.inlet.cache;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlet.cache.Endpoints.Flaw;
import dev.inlet.maintain.Chore;
import dev.inlet.paimon.Cached;
import dev.inlet.paimon.StoreFileIO;
import dev.inlet.port.ObjectGone;
import dev.inlet.port.ObjectStore;
import dev.inlet.port.Outage;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class StaleCacheTest extends CacheRig {
    private static final String PAIMONS_NAME = "bucket-0/data-0a1b2c3d-0000-4abc-8def-0123456789ab-0";

    @ParameterizedTest
    @ValueSource(strings = {".parquet", ".blobref", ".managed.blob"})
    void recoveryRefusesAPreparedFileThatOnlyTheCacheStillHas(String suffix) {
        open(oneTarget(ALL)).apply(WITH_BLOB + "primary-key: [id]\noptions: {bucket: 1}");
        rig.stage("a.csv", "1,YWJj");
        rig.worker().prepareAll();
        endpoints.fill();
        List<String> lost =
                keysOf("data").stream().filter(key -> key.endsWith(suffix)).toList();
        bucket.delete(lost);
        assertThat(endpoints.at("near").head(lost.get(0))).isPresent();

        rig.recover();
        rig.recover();

        assertThat(rig.states()).containsExactly("a.csv loaded");
        assertThat(rig.faults()).isEmpty();
        assertThat(endpoints.during(() -> assertThat(rows()).containsExactly("1,abc")))
                .noneMatch(request -> lost.contains(request.key()));
    }

    @Test
    void verifyAndCleaningMissAManifestListThatOnlyTheCacheStillHas() {
        open(oneTarget(ALL)).withAppendTable();
        load("1,a");
        endpoints.fill();
        bucket.delete(keysOf("meta").stream()
                .filter(key -> key.contains("manifest-list-"))
                .toList());
        rig.clock().sleep(Duration.ofDays(3));

        assertThat(rig.rows()).containsExactly("1,a");
        assertThat(rig.faults()).anyMatch(fault -> fault.contains("Snapshot 1 cannot be read"));
        assertThat(begin(new Chore.CleanOrphans(Duration.ofDays(1))).isFault()).isTrue();
    }

    @Test
    void aReplacedStagedFileIsReadNewWhateverItsName() {
        open(oneTarget(ALL)).withKeyedTable();
        for (String row : List.of("1,old", "1,new")) {
            String key = rig.stage(PAIMONS_NAME + ".csv", row);
            assertThat(endpoints.during(() -> rig.worker().hears(key).drain()))
                    .noneMatch(request -> request.key().equals(key));
        }

        assertThat(rig.rows()).containsExactly("1,new");
    }

    /** The hardest case: by its name and its place, the source could be one of the table's own files. */
    @Test
    void aReplacedBlobSourceIsReadNewWhateverItsName() {
        open(oneTarget(ALL))
                .apply(WITH_BLOB + "primary-key: [id]\n"
                        + "options: {bucket: 1, inlet.blob-paths: note, inlet.blob-sources: shop.orders}");
        String source = "warehouse/shop.db/orders/" + PAIMONS_NAME + ".blob";
        bucket.put(source, "old".getBytes(UTF_8));
        endpoints.fill();
        load("1," + Endpoints.ROOT + source);
        bucket.put(source, "newer".getBytes(UTF_8));
        load("2," + Endpoints.ROOT + source);

        assertThat(rows()).containsExactly("1,old", "2,newer");
    }

    @Test
    void onlyTheOriginCanSayThatAFileIsAbsent() throws IOException {
        open(oneTarget(ALL)).withAppendTable();
        load("1,a");
        String key = keysOf("data").get(0);
        endpoints.flaw = Flaw.REMEMBERS_ABSENCE;
        StoreFileIO files = Cached.files(rig.table());
        ObjectStore store = Cached.store(rig.table());

        assertThat(endpoints.during(
                        () -> assertThat(files.exists(files.path(key))).isTrue()))
                .map(Request::endpoint)
                .containsExactly("near", "origin");
        assertThat(files.getFileSize(files.path(key))).isPositive();
        assertThatThrownBy(() -> store.read(key, 0, 1))
                .isInstanceOf(Outage.class)
                .hasMessageContainingAll("\"default\"", "but the origin has it");
        bucket.delete(List.of(key));
        assertThat(files.exists(files.path(key))).isFalse();
        assertThatThrownBy(() -> store.read(key, 0, 1)).isInstanceOf(ObjectGone.class);
    }

    /** With dynamic buckets, the conversion reads through the cache too. */
    @ParameterizedTest
    @EnumSource(names = "NONE", mode = EnumSource.Mode.EXCLUDE)
    void aTargetsFaultIsAnOutageThatNamesItAndFailsNoFile(Flaw flaw) {
        open(twoTargets(ALL))
                .set(settings -> settings.withMaxAttempts(2))
                .apply(COLUMNS + "primary-key: [id]\noptions: {bucket: -1}");
        load("1,a");
        endpoints.flaw = flaw;

        List<Request> requests = endpoints.during(() -> {
            load("1,b");
            for (int i = 0; i < 3; i++) {
                rig.recover();
            }
        });

        assertThat(rig.snapshots()).containsExactly(1L);
        assertThat(rig.status().toString()).containsPattern("The cache target \"(near|far)\"");
        assertThat(requests)
                .filteredOn(request -> request.isAtOrigin() && !request.type().isEmpty())
                .allMatch(request -> request.verb().matches("head|delete"));
        endpoints.flaw = Flaw.NONE;
        rig.clock().sleep(Duration.ofHours(1));
        rig.recover();
        assertThat(rig.states()).containsExactly("file-0.csv loaded", "file-1.csv loaded");
        assertThat(rig.rows()).containsExactly("1,b");
    }

    @ParameterizedTest
    @EnumSource(names = "NONE", mode = EnumSource.Mode.EXCLUDE)
    void aCommitWaitsForTheTargetOfItsManifests(Flaw flaw) {
        open(twoTargets(ALL)).set(settings -> settings.withMaxAttempts(2)).withKeyedTable();
        load("1,a");
        rig.stage("b.csv", "2,b");
        rig.worker().prepareAll();
        endpoints.flaw = flaw;

        for (int i = 0; i < 3; i++) {
            rig.recover();
        }

        assertThat(rig.snapshots()).containsExactly(1L);
        assertThat(rig.status().toString()).contains("The cache target \"near\"");
        endpoints.flaw = Flaw.NONE;
        rig.clock().sleep(Duration.ofHours(1));
        rig.recover();
        assertThat(rig.rows()).containsExactly("1,a", "2,b");
        assertThat(rig.faults()).isEmpty();
    }
}
