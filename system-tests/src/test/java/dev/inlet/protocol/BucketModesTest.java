package dev.inlet.protocol;

import static dev.inlet.protocol.Rig.COMMIT;
import static dev.inlet.protocol.Rig.ORDERS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlet.ledger.Batch;
import dev.inlet.ledger.LoadState;
import dev.inlet.ledger.Stored;
import dev.inlet.ledger.TableLedger;
import dev.inlet.maintain.Chore;
import dev.inlet.maintain.Report;
import dev.inlet.port.Hint;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.manifest.ManifestEntry;
import org.apache.paimon.schema.SchemaChange;
import org.apache.paimon.table.sink.BatchTableCommit;
import org.apache.paimon.table.sink.BatchTableWrite;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The bucket modes whose buckets do not follow from a row alone, one named hazard at a time. */
class BucketModesTest extends RigTest {
    private static final String COLUMNS = "columns: [{name: id, type: BIGINT NOT NULL}, {name: note, type: STRING}]\n";
    private static final String HASH = "primary-key: [id]\noptions: {dynamic-bucket.target-row-num: 2, ";
    private static final String KEY =
            "primary-key: [id]\npartition-by: [note]\noptions: {dynamic-bucket.target-row-num: 2, ";
    private static final String POSTPONE = "primary-key: [id]\noptions: {bucket: -2, postpone.default-bucket-num: 2, ";

    private void create(String layout, String... options) {
        rig.apply(COLUMNS + layout + String.join(", ", options) + "}");
    }

    private void load(String key, String... rows) {
        rig.stage(key, rows);
        rig.run();
    }

    private static String[] rows(int from, int to, String note) {
        return IntStream.range(from, to).mapToObj(id -> id + "," + note).toArray(String[]::new);
    }

    private List<Batch> batches() {
        return new TableLedger(rig.ledger(), ORDERS)
                .batches()
                .all()
                .map(Stored::value)
                .toList();
    }

    private List<ManifestEntry> files() {
        return rig.paimon().store().newScan().plan().files();
    }

    private void run(Chore chore) {
        Worker worker = rig.worker();
        assertThat(worker.engine().maintenance().run(chore, Optional.of(ORDERS), false, worker.invocation()))
                .noneMatch(Report::isFault);
        worker.drain();
    }

    @Test
    void shardsShareALargeFileAndCountItsRowsAndRejectsOnce() {
        create(HASH, "inlet.on-error: skip-rows");
        load("a.csv", rows(10, 16, "old"));
        rig.set(settings -> settings.withPartBytes(50).withShards(4));
        rig.stageText("b.csv", Rig.csv(rows(10, 40, "new")) + "x,bad\n");

        rig.worker().prepareAll();
        assertThat(batches().get(0).parts())
                .hasSize(4)
                .allMatch(part -> part.outputs().get(0).messages() != null);
        rig.run();
        rig.set(settings -> settings.withShards(3));
        load("c.csv", rows(25, 45, "last"));

        assertThat(rig.rows().subList(0, 15)).containsExactly(rows(10, 25, "new"));
        assertThat(rig.rows().subList(15, rig.rows().size())).containsExactly(rows(25, 45, "last"));
        assertThat(rig.loads().get(1).rows()).isEqualTo(30);
        assertThat(rig.loads().get(1).rejected()).isEqualTo(1);
        assertThat(rig.keysUnder("work/")).hasSize(1);
        assertThat(rig.faults()).isEmpty();
    }

    @Test
    void aBadLineOfAShardedFileIsNamedByItsOwnNumber() {
        create(HASH);
        rig.set(settings -> settings.withPartBytes(50).withShards(4));
        rig.stageText("a.csv", Rig.csv(rows(10, 40, "new")) + "x,bad\n");

        rig.run();

        assertThat(rig.loads().get(0).fault().line()).isEqualTo(32);
        assertThat(rig.snapshots()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {HASH, KEY})
    void aSecondBatchWaitsForTheFirst(String layout) {
        create(layout);
        rig.stage("a.csv", "1,a", "2,a", "3,a");
        rig.worker().prepareAll();
        rig.stage("b.csv", "3,b", "4,b");
        rig.worker().prepareAll();

        assertThat(batches()).hasSize(1);
        rig.worker().drain();

        assertThat(rig.rows()).containsExactly("1,a", "2,a", "3,b", "4,b");
    }

    @ParameterizedTest
    @ValueSource(strings = {HASH, KEY})
    void aPartThatGoesOnKnowsItsPredecessorsKeys(String layout) {
        create(layout);
        rig.stage("a.csv", "1,a", "2,a", "3,a");
        rig.stage("b.csv", "4,b", "3,b", "1,b");
        rig.stage("c.csv", "5,c", "4,c", "2,c");
        rig.worker().sweep();

        rig.worker().withTimeLimit(Duration.ZERO).drain(hint -> !hint.equals(COMMIT));
        assertThat(batches().get(0).outputs()).hasSizeGreaterThan(2);
        rig.run();
        load("d.csv", "6,d", "7,d", "5,d");

        assertThat(rig.rows()).containsExactly("1,b", "2,c", "3,b", "4,c", "5,d", "6,d", "7,d");
    }

    @ParameterizedTest
    @ValueSource(strings = {HASH, KEY})
    void aPartWhosePredecessorsFilesAreGoneStartsAgain(String layout) {
        create(layout);
        rig.stage("a.csv", "1,a", "2,a", "3,a");
        rig.stage("b.csv", "3,b");
        rig.worker().sweep().withTimeLimit(Duration.ZERO).handle(Rig.CLAIM);

        rig.store().delete(rig.keysUnder("warehouse/shop.db/orders/index/"));
        rig.store().delete(rig.dataFiles());
        rig.recover();

        assertThat(rig.rows()).containsExactly("1,a", "2,a", "3,b");
    }

    @ParameterizedTest
    @ValueSource(strings = {HASH, KEY})
    void aFileThatKillsItsWriterFailsAloneAndItsNeighboursKeepOneIndex(String layout) {
        create(layout);
        rig.stage("a.csv", "1,a", "2,a", "3,a");
        rig.stage("bad.csv", "x,a");
        rig.stage("b.csv", "9,deadly");
        rig.stage("c.csv", "3,c", "4,c");
        rig.worker().sweep();

        for (int attempt = 0; attempt < 20 && !rig.states().contains("b.csv failed"); attempt++) {
            rig.clock().sleep(Duration.ofMinutes(2));
            rig.worker().diesBefore(call -> call.reads("b.csv")).sweep().drain();
        }
        rig.recover();

        assertThat(rig.states()).containsExactly("a.csv loaded", "bad.csv failed", "b.csv failed", "c.csv loaded");
        assertThat(rig.loads().get(1).fault().line()).isEqualTo(2);
        assertThat(rig.rows()).containsExactly("1,a", "2,a", "3,c", "4,c");
    }

    @Test
    void aBatchWhoseIndexFileIsGoneIsConvertedAgain() {
        create(HASH);
        rig.stage("a.csv", "1,a", "2,a", "3,a");
        rig.worker().prepareAll();

        rig.store().delete(rig.keysUnder("warehouse/shop.db/orders/index/").subList(0, 1));
        rig.run();
        load("b.csv", "3,b", "1,b");

        assertThat(rig.rows()).containsExactly("1,b", "2,a", "3,b");
        assertThat(rig.faults()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aBatchIsConvertedAgainIfTheIndexChangesUnderIt(boolean whilePublishing) {
        create(HASH);
        load("a.csv", "1,a", "2,a", "3,a");
        rig.stage("b.csv", "3,b");
        rig.worker().prepareAll();

        Worker committer = rig.worker();
        if (whilePublishing) {
            committer.before(Call::createsSnapshot, this::truncateFromOutside);
        } else {
            truncateFromOutside();
        }
        committer.drain();
        load("c.csv", "3,c");

        assertThat(rig.rows()).containsExactly("3,c");
    }

    @Test
    void aCompactionUnderAPreparedBatchCostsItNothing() {
        create(KEY);
        load("a.csv", "1,a", "2,a");
        load("b.csv", "1,b");
        rig.stage("c.csv", "2,c");
        rig.worker().prepareAll();
        Worker worker = rig.worker();

        worker.engine().maintenance().run(new Chore.Compact(true), Optional.of(ORDERS), false, worker.invocation());
        worker.drain(hint -> hint instanceof Hint.Convert).drain();

        assertThat(worker.calls()).noneMatch(call -> call.reads("c.csv"));
        assertThat(rig.snapshots()).hasSize(4);
        assertThat(rig.rows()).containsExactly("1,b", "2,c");
    }

    @Test
    void batchesInFlightWhenATableTurnsDynamicStillGiveEachKeyOneBucket() {
        rig.withKeyedTable("dynamic-bucket.target-row-num: 2");
        rig.stage("a.csv", "1,a", "2,a", "3,a");
        rig.worker().prepareAll();
        rig.stage("b.csv", "3,b");
        rig.worker().prepareAll();

        rig.catalog().alter(ORDERS, List.of(SchemaChange.setOption("bucket", "-1")));
        rig.run();

        assertThat(rig.rows()).containsExactly("1,a", "2,a", "3,b");
    }

    @Test
    void aKeyMovesPastItsDeletionVector() {
        create(KEY, "deletion-vectors.enabled: true");
        load("a.csv", "1,a", "2,a");
        load("b.csv", "1,b");
        load("c.csv", "1,c", "2,b");
        load("d.csv", "1,a");

        assertThat(rig.rows()).containsExactly("1,a", "2,b");
    }

    @Test
    void aSmallLoadReadsNoDataFileThatCannotHoldItsKeys() {
        create(KEY);
        load("a.csv", "1,a", "2,a");
        load("b.csv", "8,b", "9,b");
        rig.stage("c.csv", "0,c", "9,c");

        Worker worker = rig.worker().prepareAll();

        assertThat(worker.calls())
                .filteredOn(call -> call.reads(".parquet"))
                .isNotEmpty()
                .allMatch(call -> call.key().contains("note=b/"));
    }

    @Test
    void anUpdateWritesNoIndex() {
        create(HASH);
        load("a.csv", "1,a", "2,a", "3,a");
        List<String> indexes = rig.keysUnder("warehouse/shop.db/orders/index/");

        load("b.csv", "1,b", "3,b");

        assertThat(rig.keysUnder("warehouse/shop.db/orders/index/"))
                .isEqualTo(indexes)
                .hasSize(2);
    }

    @Test
    void postponedFilesAreReplayedInTicketOrderWhicheverWasWrittenFirst() {
        create(POSTPONE);
        rig.stage("a.csv", "1,a", "2,a", "3,a");
        rig.worker().sweep();
        rig.worker().diesBefore(call -> call.reads("a.csv")).drain();
        rig.stage("b.csv", "2,x", "2,b");
        rig.worker().prepareAll();
        rig.clock().sleep(Duration.ofMinutes(2));
        rig.worker().prepareAll().handle(COMMIT);

        assertThat(rig.rows()).isEmpty();
        assertThat(files()).extracting(ManifestEntry::fileName).anyMatch(name -> name.contains("inlet-t2-p0"));
        assertThat(rig.worker()
                        .engine()
                        .maintenance()
                        .rowsAreHidden(rig.table())
                        .getAsBoolean())
                .isTrue();
        rig.run();

        assertThat(rig.rows()).containsExactly("1,a", "2,b", "3,a");
        assertThat(files()).allMatch(file -> file.bucket() >= 0 && file.totalBuckets() == 2);
        assertThat(rig.worker()
                        .engine()
                        .maintenance()
                        .rowsAreHidden(rig.table())
                        .getAsBoolean())
                .isFalse();
    }

    @Test
    void aPartitionKeepsTheBucketsThatItsFirstCompactionGaveIt() {
        create(POSTPONE, "postpone.target-row-num-per-bucket: 10");
        load("a.csv", rows(10, 40, "a"));
        load("b.csv", rows(10, 15, "b"));

        assertThat(files()).allMatch(file -> file.totalBuckets() == 3);
        assertThat(rig.rows()).hasSize(30).startsWith(rows(10, 15, "b"));
    }

    @Test
    void anotherEnginesPostponedRowsAreReplayedTooAndNullsStayNull() {
        rig.apply("columns: [{name: id, type: BIGINT NOT NULL}, {name: note, type: STRING, default: none}]\n" + POSTPONE
                + "}");
        rig.commitForeignRow(7, "theirs");

        load("a.csv", "1,");

        assertThat(rig.rows()).containsExactly("1,null", "7,theirs");
    }

    @ParameterizedTest
    @ValueSource(strings = {HASH, KEY, POSTPONE})
    void theChoresKeepWhatIsLiveOrPreparedAndNothingElse(String layout) {
        create(layout, "snapshot.num-retained.min: 1", "snapshot.time-retained: 1 h");
        load("a.csv", "1,a", "2,a", "3,a");
        rig.stage("b.csv", "3,b", "4,b");
        rig.worker().sweep().diesBefore(Call::prepares).drain();
        rig.recover();
        run(new Chore.Compact(true));
        rig.clock().sleep(Duration.ofDays(3));
        rig.stage("c.csv", "5,c", "1,c");
        rig.worker().prepareAll();
        rig.hints().clear();

        run(new Chore.CleanOrphans(Duration.ofHours(1)));
        assertThat(rig.worker().handle(COMMIT).drain().calls()).noneMatch(call -> call.reads("c.csv"));
        rig.clock().sleep(Duration.ofDays(3));
        run(new Chore.Expire());
        run(new Chore.CleanOrphans(Duration.ofHours(1)));

        assertThat(rig.rows()).containsExactly("1,c", "2,a", "3,b", "4,b", "5,c");
        assertThat(rig.loads()).allMatch(load -> load.state() == LoadState.LOADED);
        assertThat(rig.dataFiles()).hasSameSizeAs(files());
        assertThat(rig.keysUnder("warehouse/shop.db/orders/index/"))
                .hasSameSizeAs(rig.paimon().store().newIndexFileHandler().scanEntries());
        assertThat(rig.faults()).isEmpty();
    }

    @Test
    void anAppendTablesRowsGoToTheBucketsOfTheirBucketKey() throws Exception {
        rig.withAppendTable("bucket: 3", "bucket-key: id").set(settings -> settings.withPartBytes(60));
        load("a.csv", rows(10, 40, "a"));
        load("b.csv", rows(10, 40, "a"));
        run(new Chore.Compact(true));

        assertThat(rig.rows()).hasSize(60);
        try (BatchTableWrite paimon = rig.paimon().newBatchWriteBuilder().newWrite()) {
            for (var split : rig.paimon().newSnapshotReader().read().dataSplits()) {
                rig.paimon().newRead().createReader(split).forEachRemaining(row -> assertThat(
                                paimon.getBucket(GenericRow.of(row.getLong(0), BinaryString.EMPTY_UTF8)))
                        .isEqualTo(split.bucket()));
            }
        }
        assertThat(files()).hasSize(3);
    }

    private void truncateFromOutside() {
        try (BatchTableCommit commit = rig.paimon().newBatchWriteBuilder().newCommit()) {
            commit.truncateTable();
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }
}
