package dev.inlet.blob;

import static dev.inlet.blob.PaimonReader.shown;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlet.admit.StagedKey;
import dev.inlet.ledger.TableLedger;
import dev.inlet.maintain.Chore;
import dev.inlet.maintain.Report;
import dev.inlet.protocol.Rig;
import dev.inlet.protocol.Worker;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Payloads through loads, compaction, expiry and cleaning, as Paimon's own reader finds them. */
class BlobLifeTest {
    private static final String APPEND = "row-tracking.enabled: true, data-evolution.enabled: true";
    private static final Chore CLEAN = new Chore.CleanOrphans(Duration.ofDays(1));

    private Rig rig;

    @BeforeEach
    void open(@TempDir Path home) {
        rig = new Rig(home);
    }

    @AfterEach
    void close() {
        rig.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "bucket: 2",
                "bucket: 1, file.format: avro, blob.target-file-size: 1 kb",
                "bucket: 1, file.format: orc, deletion-vectors.enabled: true",
                "bucket: -1, dynamic-bucket.target-row-num: 5"
            })
    void everyShapeOutlivesUpsertsDeletesAndTheChores(String options) {
        rig.apply(Media.COLUMNS + "primary-key: [id]\noptions: {rowkind.field: op, " + Media.OPTIONS + ", " + options
                + "}");
        liveThrough(new Media(options.hashCode(), true, this::payload));
    }

    @Test
    void everyShapeOutlivesTheChoresOfAnAppendTable() {
        rig.apply(Media.COLUMNS + "options: {" + Media.OPTIONS + ", " + APPEND + "}");
        liveThrough(new Media(1, false, this::payload));

        assertThat(filesEndingIn(".parquet")).hasSize(1);
    }

    private void liveThrough(Media media) {
        for (int file = 0; file < 3; file++) {
            rig.stageText(file + "a.jsonl", media.nextFile(14));
            rig.stageText(file + "b.jsonl", media.nextFile(3));
            rig.run();
            assertThat(rig.states()).allMatch(state -> state.endsWith(" loaded"));
            assertThat(rows()).isEqualTo(media.expected());
        }
        List<String> payloadFiles = filesEndingIn(".blob");
        run(new Chore.Compact(true));
        assertThat(filesEndingIn(".blob")).isEqualTo(payloadFiles);

        rig.store().delete(rig.keysUnder("staging/"));
        expireAndClean();
        assertThat(rig.snapshots()).hasSize(1);
        assertThat(rows()).isEqualTo(media.expected());
        assertThat(rig.faults()).isEmpty();
    }

    @Test
    void aPackGoesOnceNoSnapshotTagOrBranchPointsIntoIt() {
        keyed();
        String tagged = loadPhoto("a");
        rig.paimon().createTag("kept");
        String branched = loadPhoto("b");
        rig.paimon().createTag("start");
        rig.paimon().createBranch("side", "start");
        rig.paimon().deleteTag("start");
        String replaced = loadPhoto("c");
        String live = loadPhoto("d");
        run(new Chore.Compact(true));

        rig.clock().sleep(Duration.ofDays(2));
        run(CLEAN);
        assertThat(packs()).containsExactlyInAnyOrder(tagged, branched, replaced, live);
        expireAndClean();
        assertThat(packs()).containsExactlyInAnyOrder(tagged, branched, live);

        rig.paimon().deleteBranch("side");
        run(CLEAN);
        assertThat(packs()).containsExactlyInAnyOrder(tagged, live);
        assertThat(PaimonReader.rows(rig.paimon().copy(Map.of("scan.tag-name", "kept"))))
                .containsExactly(row("a"));
        assertThat(rows()).containsExactly(row("d"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"missing", "damaged"})
    void cleaningDeletesNothingIfASidecarCannotBeRead(String how) {
        keyed();
        loadPhoto("a");
        loadPhoto("b");
        run(new Chore.Compact(true));
        rig.clock().sleep(Duration.ofDays(2));
        run(new Chore.Expire());
        String sidecar = filesEndingIn(".blobref").get(0);
        if (how.equals("missing")) {
            rig.store().delete(List.of(sidecar));
        } else {
            rig.store().put(sidecar, "PBLR".getBytes(UTF_8));
        }
        List<String> before = rig.keysUnder("warehouse/");

        Report report = attempt(CLEAN);

        assertThat(report.isFault()).isTrue();
        assertThat(report.toString()).contains("No file was deleted", sidecar + " is " + how);
        assertThat(rig.keysUnder("warehouse/")).isEqualTo(before);
        assertThat(rig.faults()).anyMatch(fault -> fault.contains(sidecar));
    }

    @Test
    void thePackOfAnUnfinishedBatchStaysHoweverOldItLooks() {
        keyed();
        rig.clock().sleep(Duration.ofDays(3));
        stagePhoto("a");
        rig.worker().prepareAll();
        List<String> prepared = packs();

        Worker cleaner = rig.worker();
        cleaner.engine().maintenance().run(CLEAN, Optional.of(Rig.ORDERS), false, cleaner.invocation());

        assertThat(packs()).isEqualTo(prepared).hasSize(1);
        rig.recover();
        assertThat(packs()).isEqualTo(prepared);
        assertThat(rows()).containsExactly(row("a"));
    }

    @Test
    void aBatchWhosePackWasDeletedIsConvertedAgainAndVerifyMissesACommittedOne() {
        keyed();
        stagePhoto("a");
        rig.worker().prepareAll();
        rig.store().delete(packs());

        rig.recover();

        assertThat(rows()).containsExactly(row("a"));
        String pack = packs().get(0);
        rig.store().delete(List.of(pack));
        assertThat(rig.faults()).singleElement().asString().contains(pack);
    }

    @Test
    void aFailedAttemptRemovesItsOwnPacksAndNoOther() {
        rig.set(settings -> settings.withWriterBytes(8 << 20));
        keyed();
        String committed = loadPhoto("a");
        payload("_m/large", new byte[5 << 20]);
        rig.stageText("bad.csv", "id,photo\n2,_m/large\n3,_m/large\n4,_m/absent\n");

        Worker worker = rig.worker().sweep().drain();

        assertThat(worker.calls()).anyMatch(call -> call.key().endsWith(".managed.blob"));
        assertThat(rig.states()).contains("bad.csv failed");
        assertThat(packs()).containsExactly(committed);
    }

    @Test
    void anOutageWhileAPayloadIsCopiedMakesNoNullAndFailsNoFile() {
        keyed("blob-write-null-on-fetch-failure: true");
        byte[] large = new byte[Media.LARGE];
        payload("_m/large", large);
        rig.stageText("a.csv", "id,photo\n1,_m/large\n");
        Worker denied = rig.worker().isDenied(call -> call.reads("_m/large"));

        denied.sweep().drain();
        assertThat(rig.states()).doesNotContain("a.csv failed", "a.csv loaded");
        assertThat(packs()).isEmpty();
        rig.recover();

        assertThat(rows()).containsExactly("1|" + shown(large));
    }

    @Test
    void aPayloadThatIsReplacedWhileItsFileIsConvertedArrivesWhole() {
        keyed();
        byte[] second = new byte[Media.LARGE + 1];
        second[7] = 7;
        payload("_m/large", new byte[Media.LARGE]);
        rig.stageText("a.csv", "id,photo\n1,_m/large\n");

        rig.worker()
                .before(call -> call.reads("_m/large"), () -> payload("_m/large", second))
                .sweep()
                .drain();

        assertThat(rows()).containsExactly("1|" + shown(second));
    }

    @Test
    void aFileOfManyPayloadsGoesOnInLaterInvocations() {
        keyed();
        byte[] large = new byte[3 << 20];
        payload("_m/large", large);
        rig.stageText("a.csv", "id,photo\n1,_m/large\n2,_m/large\n3,_m/large\n4,_m/large\n5,_m/large\n");

        rig.worker().sweep();
        rig.worker()
                .withTimeLimit(Duration.ofSeconds(30))
                .before(call -> call.key().endsWith("_m/large"), () -> rig.clock()
                        .sleep(Duration.ofSeconds(31)))
                .drain();

        assertThat(packs()).hasSize(2);
        assertThat(rows()).hasSize(5).allMatch(row -> row.endsWith(shown(large)));
    }

    @Test
    void aDeleteIsRefusedWhereAPayloadIsNotNullAndTakenWhereADescriptorIs() {
        String table = "columns: [{name: id, type: BIGINT NOT NULL}, {name: photo, type: BLOB NOT NULL},"
                + " {name: op, type: STRING}]\nprimary-key: [id]\n"
                + "options: {bucket: 1, inlet.blob-paths: photo, rowkind.field: op";
        String changes = "op,id,photo\n+I,1,_m/a\n+I,2,_m/a\n-D,2,_m/a\n";
        payload("_m/a", "a".getBytes(UTF_8));
        rig.apply(table + "}").stageText("a.csv", changes);
        rig.run();
        assertThat(rig.loads().get(0).fault().problem()).contains("BLOB column photo is NOT NULL");

        rig.apply(table + ", blob-descriptor-field: photo}").stageText("b.csv", changes);
        rig.run();
        run(new Chore.Compact(true));
        assertThat(rows()).containsExactly(row("a") + "|+I");
    }

    @Test
    void aDeleteMayNameAPayloadThatIsGone() {
        keyed("inlet.op-column: op", "inlet.on-error: skip-rows");
        payload("_m/a", "a".getBytes(UTF_8));
        rig.stageText("a.csv", "id,photo,op\n1,_m/a,I\n2,_m/a,I\n2,_m/gone,D\n1,_m/gone,U\n");
        rig.run();

        assertThat(rows()).containsExactly(row("a"));
        assertThat(rig.loads().get(0).rejected()).isEqualTo(1);
    }

    @Test
    void aKeyThatMovesToAnotherPartitionTakesItsNewPayload() {
        rig.apply("columns: [{name: id, type: BIGINT NOT NULL}, {name: photo, type: BLOB}, {name: day, type: STRING}]\n"
                + "primary-key: [id]\npartition-by: [day]\noptions: {snapshot.num-retained.min: 1}");
        rig.stageText("a.csv", "id,photo,day\n1,YQ==,a/b c%\n");
        rig.run();
        rig.stageText("b.csv", "id,photo,day\n1,Yg==,..\n2,Yw==,d/e f%\n");
        rig.run();
        run(new Chore.Compact(true));
        expireAndClean();

        assertThat(rows()).containsExactly("1|<Yg==>|..", "2|<Yw==>|d/e f%");
        assertThat(packs()).hasSize(2);
        assertThat(rig.faults()).isEmpty();
    }

    @Test
    void postponedRowsReachTheirBucketsWithTheirPayloads() {
        rig.apply(Media.COLUMNS + "primary-key: [id]\noptions: {rowkind.field: op, bucket: -2, " + Media.OPTIONS + "}");
        Media media = new Media(2, true, this::payload);
        rig.stageText("a.jsonl", media.nextFile(10));
        rig.run();
        rig.stageText("b.jsonl", media.nextFile(10));
        rig.run();
        assertThat(run(new Chore.Compact(true)).files()).isPositive();
        expireAndClean();

        assertThat(rows()).isEqualTo(media.expected());
        assertThat(rig.dataFiles()).noneMatch(key -> key.contains("bucket-postpone"));
    }

    @Test
    void rowsFromBeforeAnAppendTableHadItsBlobColumnAreCompactedWithLaterOnes() {
        String options = "options: {" + APPEND + ", compaction.min.file-num: 2}";
        rig.apply("columns: [{name: id, type: BIGINT}]\n" + options);
        rig.stageText("a.csv", "id\n1\n2\n");
        rig.run();
        rig.apply("columns: [{name: id, type: BIGINT}, {name: photo, type: BLOB}]\n" + options);
        for (int id = 3; id <= 4; id++) {
            rig.stageText(id + ".csv", "id,photo\n" + id + ",YQ==\n");
            rig.run();
        }

        assertThat(run(new Chore.Compact(true)).files()).isPositive();

        assertThat(rows()).containsExactly("1|null", "2|null", "3|<YQ==>", "4|<YQ==>");
    }

    private void keyed(String... options) {
        rig.apply("columns: [{name: id, type: BIGINT NOT NULL}, {name: photo, type: BLOB}]\nprimary-key: [id]\n"
                + "options: {bucket: 1, inlet.blob-paths: photo, snapshot.num-retained.min: 1, "
                + String.join(", ", options) + "}");
    }

    private void stagePhoto(String content) {
        payload("_m/" + content, content.getBytes(UTF_8));
        rig.stageText(content + ".csv", "id,photo\n1,_m/" + content + "\n");
    }

    /** Returns the new pack. */
    private String loadPhoto(String content) {
        List<String> before = packs();
        stagePhoto(content);
        rig.run();
        return packs().stream().filter(pack -> !before.contains(pack)).findAny().orElseThrow();
    }

    private static String row(String content) {
        return "1|" + shown(content.getBytes(UTF_8));
    }

    private void payload(String key, byte[] bytes) {
        rig.store().put(StagedKey.folderOf(Rig.ORDERS) + key, bytes);
    }

    private void expireAndClean() {
        rig.clock().sleep(Duration.ofDays(2));
        run(new Chore.Expire());
        run(CLEAN);
    }

    private Report run(Chore chore) {
        Report report = attempt(chore);
        assertThat(report.isFault()).as(report.toString()).isFalse();
        assertThat(new TableLedger(rig.ledger(), Rig.ORDERS).compactionTrouble().get())
                .isEmpty();
        return report;
    }

    private Report attempt(Chore chore) {
        Worker worker = rig.worker();
        Report report = worker.engine()
                .maintenance()
                .run(chore, Optional.of(Rig.ORDERS), false, worker.invocation())
                .get(0);
        worker.drain();
        return report;
    }

    private List<String> rows() {
        return PaimonReader.rows(rig.paimon());
    }

    private List<String> packs() {
        return filesEndingIn(".managed.blob");
    }

    private List<String> filesEndingIn(String suffix) {
        return rig.dataFiles().stream().filter(key -> key.endsWith(suffix)).toList();
    }
}
