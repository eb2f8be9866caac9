package dev.inlet.maintenance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlet.admit.Request;
import dev.inlet.admit.Submission;
import dev.inlet.ledger.Batch;
import dev.inlet.ledger.Load;
import dev.inlet.mode.Assignment;
import dev.inlet.mode.Effect;
import dev.inlet.mode.Statement;
import dev.inlet.protocol.Call;
import dev.inlet.protocol.Rig;
import dev.inlet.protocol.Worker;
import dev.inlet.rows.Fault;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs, overwrites and statements, among faults, rivals and chores. */
class ChangesTest extends MaintenanceTest {
    private static final String BY_NOTE =
            "columns: [{name: id, type: BIGINT}, {name: note, type: STRING}]\npartition-by: [note]";

    @Test
    void twoOverwritesOfOnePartitionAndTheLoadsAroundThemApplyInTurn() {
        rig.apply(BY_NOTE);
        String selecting = ", \"mode\": \"overwrite\", \"partition\": {\"note\": \"x\"}";
        rig.worker().hears(stage("1,x", "2,y"));
        rig.worker()
                .hears(job("first", selecting, Rig.csv("3,x")), job("second", selecting, Rig.csv("4,x")), stage("5,x"));
        rig.worker().prepareAll();
        assertThat(rig.states())
                .containsExactly(
                        "file-0.csv prepared",
                        "first.load.json queued",
                        "second.load.json queued",
                        "file-1.csv queued");

        rig.worker().drain(Rig.COMMIT::equals).prepareAll();
        assertThat(rig.states())
                .containsExactly(
                        "file-0.csv loaded",
                        "first.load.json prepared",
                        "second.load.json queued",
                        "file-1.csv queued");
        rig.worker().drain();

        assertThat(rig.rows()).containsExactly("2,y", "4,x", "5,x");
        assertThat(commitKinds()).containsExactly("APPEND", "OVERWRITE", "OVERWRITE", "APPEND");
    }

    @Test
    void aLoadThatAnOverwriteHasOvertakenIsMarkedLateOnAnAppendTable() {
        rig.withAppendTable();
        String early = stage("1,a");
        rig.worker().hears(overwrite(Rig.csv("2,b"))).drain().hears(early).drain();

        assertThat(rig.loads()).extracting(Load::late).containsExactly(true, false);
    }

    @Test
    void aPartitionThatAnotherEngineAddsAtTheLastMomentIsOverwrittenToo() {
        rig.apply(BY_NOTE);
        load("1,y");
        rig.worker().hears(job("j", ", \"mode\": \"overwrite\", \"partition\": {\"note\": \"x\"}"));

        Worker committer = rig.worker()
                .before(
                        call -> call.method().equals("upload") && call.key().contains("/manifest/"),
                        () -> rig.commitForeignRow(2, "x"))
                .drain();

        assertThat(committer.hasSprungAllTraps()).isTrue();
        assertThat(rig.rows()).containsExactly("1,y");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anOverwriteAndACompactionEndAsIfOneCameAfterTheOther(boolean compactionFirst) {
        rig.withKeyedTable();
        loadOneByOne(4);
        if (compactionFirst) {
            rig.worker().hears(overwrite(Rig.csv("2,new")));
            prepareCompaction(COMPACT_FULLY);
        } else {
            begin(COMPACT_FULLY);
            rig.worker().handle(PLAN).hears(overwrite(Rig.csv("2,new"))).drain(Rig.COMMIT::equals);
        }
        rig.worker().drain();

        assertThat(rig.rows()).containsExactly("2,new");
        assertThat(ledger().batches().all()).isEmpty();
        assertThat(rig.faults()).isEmpty();
    }

    @Test
    void aFailedOverwriteLeavesTheOldRowsAndAfterCleaningNoFiles() {
        rig.withAppendTable().set(settings -> settings.withPartBytes(200));
        load("1,old");
        List<String> files = rig.dataFiles();

        rig.worker()
                .hears(overwrite(Rig.csv(rows(0, 30)), Rig.csv(rows(30, 130)) + "bad,row\n"))
                .drain();

        Fault fault = rig.loads().get(1).fault();
        assertThat(List.of(fault.file(), fault.line(), fault.column())).containsExactly("_all/1.csv", 102L, "id");
        assertThat(rig.dataFiles()).hasSizeGreaterThan(files.size());
        passDays(1);
        finish(CLEAN);
        assertThat(rig.rows()).containsExactly("1,old");
        assertThat(rig.snapshots()).containsExactly(1L);
        assertThat(rig.dataFiles()).isEqualTo(files);
        assertThat(rig.keysUnder("work/"))
                .as("a retry may need the list")
                .singleElement()
                .asString()
                .contains("/job-");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "bucket: 2, deletion-vectors.enabled: true",
                "bucket: 1, merge-engine: first-row",
                "bucket: -2",
                "deletion-vectors.enabled: true, dynamic-bucket.target-row-num: 5"
            })
    void readersOfATableThatShowsRowsLateSeeTheOldRowsOrTheNew(String option) {
        rig.apply("columns: [{name: id, type: BIGINT}, {name: note, type: STRING}]\nprimary-key: [id]\noptions: {"
                        + option + "}")
                .set(settings -> settings.withPartBytes(100));
        load("1,old");
        int before = rig.snapshots().size();
        String[] again = Stream.of(rows(0, 20)).map(row -> row + "!").toArray(String[]::new);

        rig.worker().hears(overwrite(Rig.csv(rows(0, 20)), Rig.csv(again))).drain(hint -> !Batch.isOfCompaction(hint));

        assertThat(rig.snapshots()).hasSize(before + 1);
        assertThat(rig.rows()).containsExactlyInAnyOrder(option.contains("first-row") ? rows(0, 20) : again);
        assertThat(rig.loads().get(1).rows()).isEqualTo(40);
        load("3,later");
        assertThat(rig.rows()).hasSize(20).contains(option.contains("first-row") ? "3,n3" : "3,later");
        assertThat(rig.faults()).isEmpty();
    }

    @Test
    void thousandsOfFilesAreOneJobInSeveralParts() {
        rig.withKeyedTable().set(settings -> settings.withPartBytes(10_000));
        String[] files = IntStream.range(0, 2000)
                .mapToObj(file -> Rig.csv(file % 10 + "," + file))
                .toArray(String[]::new);

        rig.worker().hears(job("j", "", files));
        assertThat(ledger().batch(1).orElseThrow().value().parts()).hasSizeGreaterThan(2);
        rig.worker().drain();

        assertThat(rig.rows()).hasSize(10).contains("0,1990", "9,1999");
        assertThat(rig.loads().get(0).rows()).isEqualTo(2000);
        assertThat(rig.snapshots()).containsExactly(1L);
    }

    @Test
    void aJobGoesOnInNewInvocationsFromItsFileAndPosition() {
        rig.withAppendTable("inlet.on-error: skip-rows");

        rig.worker()
                .withTimeLimit(Duration.ZERO)
                .hears(job("j", "", Rig.csv("1,a"), Rig.csv(), Rig.csv("2,b", "bad,row"), Rig.csv("3,c")))
                .drain();

        assertThat(rig.rows()).containsExactly("1,a", "2,b", "3,c");
        assertThat(rig.history()
                        .rejects(rig.loads().get(0))
                        .map(reject ->
                                reject.fault().file() + ":" + reject.fault().line()))
                .containsExactly("_j/2.csv:3");
    }

    @Test
    void aQueuedJobWhoseFilesAreUploadedAgainIsLoadedOnceAndOneWhoseFileIsGoneIsLost() {
        rig.withAppendTable();
        rig.worker().withTimeLimit(Duration.ZERO).hears(job("j", "", Rig.csv("1,a")), job("k", "", Rig.csv("2,b")));
        rig.worker().withTimeLimit(Duration.ZERO).hears(job("j", "", Rig.csv("1,a")));
        rig.store().delete(List.of("staging/shop/orders/_k/0.csv"));

        rig.worker().drain();

        assertThat(rig.states()).containsExactly("j.load.json loaded", "k.load.json lost", "j.load.json duplicate");
        assertThat(rig.loads().get(1).fault().file()).isEqualTo("_k/0.csv");
        assertThat(rig.rows()).containsExactly("1,a");
    }

    @Test
    void cleaningKeepsWhatAWaitingJobNeedsAndPurgesALoadedOnesFiles() {
        rig.withAppendTable();
        byte[] csv = Rig.csv("1,sent").getBytes(StandardCharsets.UTF_8);
        Submission file = new Submission("a.csv", csv.length, () -> new ByteArrayInputStream(csv), Map.of(), false);
        rig.worker()
                .engine()
                .submit(Rig.ORDERS, List.of(new Request.Job("a.csv", List.of(file), Effect.APPEND, Map.of(), true)));
        rig.worker().withTimeLimit(Duration.ZERO).hears(job("j", "", Rig.csv("2,staged")));
        passDays(1);
        finish(CLEAN);
        assertThat(rig.rows()).containsExactly("1,sent", "2,staged");

        rig.withAppendTable("inlet.purge: true");
        passDays(1);
        finish(CLEAN);

        assertThat(Stream.of("staging/", "uploads/", "work/").flatMap(place -> rig.keysUnder(place).stream()))
                .isEmpty();
    }

    @Test
    void aStatementIsWorkedOutAgainOnceAnotherEngineHasCompactedItsFiles() {
        rig.withKeyedTable("merge-engine: partial-update");
        loadOneByOne(4);
        submit("id = 2");

        rig.worker()
                .prepareAll()
                .before(Call::createsSnapshot, () -> compactFromOutside(true))
                .drain();

        assertThat(rig.rows()).containsExactly("1,n1", "3,n3", "4,n4");
        assertThat(rig.faults()).isEmpty();
    }

    @Test
    void anUpdateDoesNotUndoWhatAnotherEngineWritesMeanwhile() {
        rig.withKeyedTable();
        load("1,old", "2,old");
        submit("note = 'old'", new Assignment("note", "ours"));
        rig.worker().prepareAll();

        rig.commitForeignRow(1, "theirs");
        rig.worker().drain();

        assertThat(rig.rows()).containsExactly("1,theirs", "2,ours");
        assertThat(rig.loads().get(1).rows()).isEqualTo(1);
    }

    @Test
    void aStatementThatIsAlwaysOvertakenFailsAndBlocksNothing() {
        rig.withKeyedTable();
        load("1,old");
        submit("id = 1");
        for (int round = 0; round < 3; round++) {
            rig.worker().prepareAll();
            rig.commitForeignRow(1, "theirs " + round);
            rig.worker().drain(Rig.COMMIT::equals);
        }
        load("2,b");

        assertThat(rig.states())
                .containsExactly("file-0.csv loaded", "delete where id = 1 failed", "file-1.csv loaded");
        assertThat(rig.rows()).containsExactly("1,theirs 2", "2,b");
    }

    @Test
    void anotherEnginesAppendComesAfterAStatementAndExpiryKeepsItsSnapshot() {
        rig.withAppendTable(KEEP_ONE);
        load("1,a", "2,b");
        submit("note = 'a'");
        rig.worker().drain(Rig.CLAIM::equals);
        rig.commitForeignRow(3, "a");
        rig.commitForeignRow(4, "d");
        passDays(2);
        begin(EXPIRE);

        rig.worker().drain();

        assertThat(rig.rows()).containsExactly("2,b", "3,a", "4,d");
    }

    @Test
    void aRewriteKeepsDeletedRowsDeletedAndDropsTheirVectors() {
        rig.apply("columns: [{name: id, type: BIGINT}, {name: note, type: STRING}]\nprimary-key: [id]\n"
                + "options: {bucket: 1, deletion-vectors.enabled: true, ignore-delete: true}");
        load(rows(0, 2000));
        load("7,new");
        assertThat(vectors()).isEqualTo(1);

        submit("id = 7");
        rig.worker().drain();

        assertThat(rig.rows()).hasSize(1999).doesNotContain("7,n7", "7,new");
        assertThat(vectors()).isZero();
    }

    private int vectors() {
        return rig.paimon().store().newIndexFileHandler().scanEntries().size();
    }

    private void submit(String where, Assignment... set) {
        rig.worker().engine().submit(Rig.ORDERS, List.of(new Request.Sql(new Statement(where, List.of(set)))));
    }

    private String overwrite(String... files) {
        return job("all", ", \"mode\": \"overwrite\"", files);
    }

    /** Stages files and then their job file, whose object key it returns. */
    private String job(String name, String moreFields, String... files) {
        List<String> paths = new ArrayList<>();
        for (String file : files) {
            String path = "_" + name + "/" + paths.size() + ".csv";
            rig.stageText(path, file);
            paths.add('"' + path + '"');
        }
        return rig.stageText(name + ".load.json", "{\"files\": " + paths + moreFields + "}");
    }

    private static String[] rows(int from, int to) {
        return IntStream.range(from, to).mapToObj(id -> id + ",n" + id).toArray(String[]::new);
    }
}
