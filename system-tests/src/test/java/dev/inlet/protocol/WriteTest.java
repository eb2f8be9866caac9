package dev.inlet.protocol;

import static dev.inlet.protocol.Rig.CLAIM;
import static dev.inlet.protocol.Rig.ORDERS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlet.admit.Submission;
import dev.inlet.ledger.Load;
import dev.inlet.ledger.LoadState;
import dev.inlet.port.Hint;
import dev.inlet.port.Ledger;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.types.DataTypes;
import org.junit.jupiter.api.Test;

class WriteTest extends RigTest {
    private static String[] rows(int count, IntFunction<String> row) {
        return IntStream.range(0, count).mapToObj(row).toArray(String[]::new);
    }

    @Test
    void smallFilesShareABatchASnapshotAndADataFile() {
        rig.withAppendTable();
        IntStream.range(0, 50).forEach(n -> rig.stage(n + ".csv", n + ",a"));
        rig.run();

        assertThat(rig.rows()).hasSize(50);
        assertThat(rig.loads()).allMatch(load -> load.rows() == 1 && load.snapshot() == 1);
        assertThat(rig.dataFiles()).hasSize(1);
        assertThat(rig.keysUnder("work/")).isEmpty();
    }

    @Test
    void aMissingTableIsInferredFromTheFirstFileThatHasColumns() {
        rig.stageText("empty.csv", "");
        rig.stageText("broken.json", "{\"id\": 1, ");
        IntStream.range(0, 120).forEach(n -> rig.stage(n + ".csv", n + ",a"));
        rig.run();

        assertThat(rig.rows()).hasSize(120);
        assertThat(rig.states()).startsWith("empty.csv loaded", "broken.json failed", "0.csv loaded");
        assertThat(rig.table().paimon().rowType().getFieldNames()).containsExactly("id", "note");
    }

    @Test
    void aMissingTableFailsItsFilesWhereTablesAreNotCreated() {
        rig.set(settings -> settings.withCreateTables(false)).stage("a.csv", "1,a");
        rig.run();
        assertThat(rig.states()).containsExactly("a.csv failed");

        rig.withAppendTable().operator().retry(ORDERS, Optional.empty());
        rig.run();

        assertThat(rig.rows()).containsExactly("1,a");
    }

    @Test
    void laterFileWinsWhenItsWriterFinishesFirst() {
        rig.withKeyedTable().set(settings -> settings.withPartBytes(20));
        rig.stage("a.csv", "1,first");
        rig.stage("b.csv", "1,second");
        rig.worker()
                .sweep()
                .before(Call::prepares, () -> {
                    rig.worker().drain();
                    assertThat(rig.states()).containsExactly("a.csv writing", "b.csv prepared");
                })
                .drain();

        assertThat(rig.rows()).containsExactly("1,second");
    }

    @Test
    void rangesStartAboveTheRowsThatAnotherEngineLeft() {
        rig.withKeyedTable();
        List.of("x", "y", "z").forEach(note -> rig.commitForeignRow(1, note));
        rig.stage("a.csv", "1,ours");
        rig.run();

        assertThat(rig.rows()).containsExactly("1,ours");
    }

    @Test
    void fortyBadFilesOfAHundredFailAloneEachWithItsPlace() {
        rig.withAppendTable();
        IntStream.range(0, 100).forEach(n -> rig.stage(n + ".csv", n + ",a", n % 5 < 2 ? "x,b" : n + ",b"));
        rig.run();

        assertThat(rig.rows()).hasSize(120);
        assertThat(rig.loads())
                .filteredOn(load -> load.state() == LoadState.FAILED)
                .hasSize(40)
                .allMatch(load ->
                        load.fault().line() == 3 && load.fault().column().equals("id"));
        assertThat(rig.dataFiles()).hasSize(2);
    }

    @Test
    void aFileThatKillsTheProcessIsIsolatedAndNinetyNineLoad() {
        rig.withKeyedTable();
        IntStream.range(0, 100).forEach(n -> rig.stage(n + ".csv", n + ",a"));
        rig.worker().sweep();
        for (int life = 0; life < 20 && rig.status().queued() > 0; life++) {
            rig.clock().sleep(Duration.ofMinutes(2));
            rig.worker().diesBefore(call -> call.reads("/40.csv")).sweep().drain();
        }

        assertThat(rig.rows()).hasSize(99).doesNotContain("40,a");
        assertThat(rig.loads().get(40).fault().problem()).contains("died");
    }

    @Test
    void anOutageNeverFailsAGoodFile() {
        rig.withAppendTable().stage("a.csv", "1,a");
        for (int time = 0; time < 20; time++) {
            rig.worker()
                    .isDenied(call -> call.key().contains("/bucket-"))
                    .sweep()
                    .drain();
        }
        assertThat(rig.states()).containsExactly("a.csv writing");
        assertThat(rig.status().next()).contains("Access denied");

        rig.run();

        assertThat(rig.rows()).containsExactly("1,a");
    }

    @Test
    void aStalledWriterIsReplacedAndItsResultRefused() {
        rig.withAppendTable().stage("a.csv", "1,a");
        rig.worker().sweep().before(Call::prepares, rig::recover).drain();

        assertThat(rig.rows()).containsExactly("1,a");
        assertThat(rig.snapshots()).hasSize(1);
        assertThat(rig.dataFiles()).hasSize(2);
    }

    @Test
    void aPrepareThatIsRefusedAsItsOwnEchoKeepsItsFiles() {
        rig.withAppendTable().stage("a.csv", "1,a");
        rig.worker().sweep().losesReply(Call::prepares, Ledger.Outcome.REFUSED).drain();

        assertThat(rig.rows()).containsExactly("1,a");
        assertThat(rig.dataFiles()).hasSize(1);
    }

    @Test
    void whenTheSecondBucketFailsNoFileOfTheFirstIsLeft() {
        rig.withKeyedTable().stage("a.csv", rows(20, n -> n + ",a"));
        Worker worker = rig.worker();
        worker.isDenied(call -> call.method().equals("upload")
                        && worker.calls().stream()
                                        .filter(other -> other.method().equals("upload"))
                                        .count()
                                > 1)
                .sweep()
                .drain();

        assertThat(worker.calls())
                .filteredOn(call -> call.method().equals("upload"))
                .hasSize(2);
        assertThat(rig.dataFiles()).isEmpty();
        assertThat(rig.states()).containsExactly("a.csv writing");
    }

    @Test
    void aLargeFileIsCutIntoPartsWhoseRowsStayInOrder() {
        rig.withKeyedTable().set(settings -> settings.withPartBytes(2000));
        rig.stage("big.csv", rows(2000, n -> n % 7 + "," + n));
        rig.worker().sweep().handle(CLAIM);
        List<Hint> parts =
                rig.hints().stream().filter(Hint.Convert.class::isInstance).toList();
        assertThat(parts).hasSizeGreaterThan(4);
        for (int part = parts.size() - 1; part >= 0; part--) {
            rig.worker().handle(parts.get(part));
        }
        rig.worker().drain();

        assertThat(rig.rows()).containsExactlyInAnyOrder(rows(7, n -> (1993 + n) % 7 + "," + (1993 + n)));
        assertThat(rig.loads().get(0).rows()).isEqualTo(2000);
        assertThat(rig.snapshots()).hasSize(1);
    }

    @Test
    void aFaultInTheLastPartNamesItsLineInTheFileAndNoRowIsVisible() {
        rig.withAppendTable().set(settings -> settings.withPartBytes(2000));
        rig.stage("big.csv", rows(2000, n -> n == 1990 ? "x,a" : n + ",\"two\nlines\""));
        rig.run();

        assertThat(rig.loads().get(0).fault().line()).isEqualTo(2 + 2 * 1990);
        assertThat(rig.snapshots()).isEmpty();
    }

    @Test
    void quotedTextThatLooksLikeRecordsSurvivesAnyCut() {
        String lookalike = String.join("\n", rows(3000, n -> n + ",inner"));
        rig.withAppendTable().set(settings -> settings.withPartBytes(7000));
        rig.stage("big.csv", rows(3, n -> n + ",\"" + lookalike + "\""));
        rig.run();

        assertThat(rig.rows()).containsExactly(rows(3, n -> n + "," + lookalike));
    }

    @Test
    void aCompressedFileGoesOnInNewInvocationsFromItsPosition() throws IOException {
        String[] rows = rows(200_000, n -> n + ",a");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (GZIPOutputStream gzip = new GZIPOutputStream(bytes)) {
            gzip.write(Rig.csv(rows).getBytes(UTF_8));
        }
        rig.withAppendTable().stageBytes("staging/shop/orders/big.csv.gz", bytes.toByteArray());
        rig.worker().sweep().withTimeLimit(Duration.ZERO).drain();

        Arrays.sort(rows);
        assertThat(rig.rows()).isEqualTo(List.of(rows));
        assertThat(rig.dataFiles()).hasSizeGreaterThan(2);
        assertThat(rig.snapshots()).hasSize(1);
    }

    @Test
    void rejectedRowsOfEveryPartAreKeptWithTheirLines() {
        rig.withAppendTable("inlet.on-error: skip-rows").set(settings -> settings.withPartBytes(2000));
        rig.stage("big.csv", rows(2000, n -> n % 900 == 5 ? "x,a" : n + ",a"));
        rig.run();

        Load load = rig.loads().get(0);
        assertThat(List.of(load.rows(), load.rejected())).containsExactly(1997L, 3L);
        assertThat(rig.history().rejects(load).map(reject -> reject.fault().line() + " " + reject.text()))
                .containsExactly("7 x,a", "907 x,a", "1807 x,a");
    }

    @Test
    void underStopLaterLoadsWaitForASkip() {
        rig.withAppendTable("inlet.on-error: stop").stage("a.csv", "1,a");
        rig.stage("b.csv", "x,b");
        rig.stage("c.csv", "3,c");
        rig.run();
        rig.run();
        assertThat(rig.states()).containsExactly("a.csv loaded", "b.csv failed", "c.csv queued");
        assertThat(rig.status().blocked()).isTrue();

        rig.operator().skip(ORDERS, "b.csv");
        rig.worker().drain();

        assertThat(rig.states()).containsExactly("a.csv loaded", "b.csv skipped", "c.csv loaded");
    }

    @Test
    void aTableThatNoLongerStopsOnErrorsIsNoLongerBlocked() {
        rig.withAppendTable("inlet.on-error: stop").stage("a.csv", "x,a");
        rig.stage("b.csv", "2,b");
        rig.run();
        rig.withAppendTable("inlet.on-error: skip-file").run();

        assertThat(rig.states()).containsExactly("a.csv failed", "b.csv loaded");
        assertThat(rig.status().blocked()).isFalse();
    }

    @Test
    void aPartWhoseFileDescriptionsFillItsMemoryGoesOnWithANewWriter() {
        rig.apply("columns: [{name: id, type: BIGINT}, {name: note, type: STRING}]\npartition-by: [id]");
        rig.set(settings -> settings.withWriterBytes(64 * 1024));
        IntStream.range(0, 6)
                .forEach(file ->
                        rig.stage(file + ".csv", rows(1000, n -> n % 20 + "," + file + "-" + n + "x".repeat(50))));
        Worker worker = rig.worker().sweep().drain();

        assertThat(worker.calls())
                .filteredOn(call -> call.method().equals("put") && call.key().contains("/prepared-"))
                .hasSizeGreaterThan(1);
        assertThat(rig.rows()).hasSize(6000).doesNotHaveDuplicates();
        assertThat(rig.snapshots()).hasSize(1);
    }

    @Test
    void newColumnsAreAddedButNotByAFileThatFails() {
        rig.withAppendTable().stageText("a.csv", "id,note,wrong\nx,a,1\n");
        rig.stageText("b.csv", "id,note,extra\n2,b,5\n");
        rig.stage("c.csv", "3,c");
        rig.run();

        assertThat(rig.table().paimon().rowType().getFieldNames()).containsExactly("id", "note", "extra");
        assertThat(rig.rows()).containsExactly("2,b,5", "3,c,null");
    }

    @Test
    void aTableThatCannotBeWrittenIsRefusedPlainly() {
        Schema unordered = Schema.newBuilder()
                .column("id", DataTypes.BIGINT())
                .column("note", DataTypes.STRING())
                .primaryKey("id")
                .option("bucket", "1")
                .option("write-only", "true")
                .option("sequence.snapshot-ordering", "true")
                .build();
        rig.catalog().create(ORDERS, unordered);
        rig.stage("a.csv", "1,a");
        rig.run();

        assertThat(rig.loads().get(0).fault().problem()).contains("sequence.snapshot-ordering");
        assertThat(rig.snapshots()).isEmpty();
    }

    @Test
    void underStopASecondFailureInABatchIsWaitedForToo() {
        rig.withAppendTable("inlet.on-error: stop").stageText("a.csv", "id;note\n1;a\n");
        rig.stage("b.csv", "x,b");
        rig.stage("c.csv", "3,c");
        Worker worker = rig.worker()
                .sweep()
                .after(
                        call -> call.records("is not a BIGINT"),
                        () -> rig.withAppendTable("inlet.on-error: stop", "inlet.csv.delimiter: tab"))
                .drain();
        assertThat(worker.hasSprungAllTraps()).isTrue();
        rig.withAppendTable("inlet.on-error: stop", "inlet.csv.delimiter: ','");

        rig.operator().skip(ORDERS, "a.csv");
        rig.run();
        assertThat(rig.states()).containsExactly("a.csv skipped", "b.csv failed", "c.csv queued");
        assertThat(rig.status().next()).startsWith("b.csv failed");

        rig.operator().skip(ORDERS, "b.csv");
        rig.run();
        assertThat(rig.rows()).containsExactly("3,c");
    }

    @Test
    void aPreparedLoadIsNotToldAsQueued() {
        Load load = rig.withAppendTable().submit("a.csv", false, "1,a");
        rig.worker().prepareAll();
        assertThat(rig.history().standing(ORDERS, load.id())).map(Load::state).contains(LoadState.PREPARED);
    }

    @Test
    void stopAsAnOptionOfLoadsHoldsUpThoseThatFollow() {
        rig.withAppendTable();
        List<Submission> files = Stream.of("1,a", "x,b", "3,c")
                .map(row -> {
                    byte[] content = Rig.csv(row).getBytes(UTF_8);
                    return new Submission(
                            row.substring(2),
                            content.length,
                            () -> new ByteArrayInputStream(content),
                            Map.of("inlet.on-error", "stop"),
                            false);
                })
                .toList();
        rig.worker().engine().submit(ORDERS, files);
        rig.run();
        rig.run();
        assertThat(rig.states()).containsExactly("a loaded", "b failed", "c queued");
        assertThat(rig.status().blocked()).isTrue();

        rig.operator().skip(ORDERS, "b");
        rig.worker().drain();
        assertThat(rig.states()).containsExactly("a loaded", "b skipped", "c loaded");
    }

    @Test
    void smallFilesThatPassTheLimitOfPartitionsOnlyTogetherGetAWriterEach() {
        rig.apply("columns: [{name: id, type: BIGINT}, {name: note, type: STRING}]\npartition-by: [id]");
        rig.stage("a.csv", "-1,a");
        rig.stage("b.csv", rows(30_001, n -> n == 30_000 ? "x,b" : n % 20_000 + ",b"));
        rig.run();

        // Alone, b.csv gets past its 20,000 partitions and as far as its bad value.
        assertThat(rig.loads().get(1).fault().line()).isEqualTo(30_002);
        assertThat(rig.rows()).containsExactly("-1,a");
    }
}
