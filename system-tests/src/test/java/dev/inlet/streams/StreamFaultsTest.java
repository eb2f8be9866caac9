package dev.inlet.streams;

import static dev.inlet.protocol.Rig.ORDERS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlet.ledger.Load;
import dev.inlet.ledger.LoadState;
import dev.inlet.maintain.Chore;
import dev.inlet.operate.CannotDo;
import dev.inlet.paimon.change.StreamType;
import dev.inlet.port.Hint;
import dev.inlet.port.Ledger;
import dev.inlet.protocol.Call;
import dev.inlet.protocol.RigTest;
import dev.inlet.protocol.Worker;
import dev.inlet.read.Query;
import dev.inlet.read.Selection;
import dev.inlet.read.TableRows;
import dev.inlet.stream.InvalidStream;
import dev.inlet.stream.Standing;
import dev.inlet.stream.StoppedStream;
import dev.inlet.stream.Streams;
import dev.inlet.table.TableName;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.schema.SchemaChange;
import org.apache.paimon.types.DataTypes;
import org.junit.jupiter.api.Test;

/** The protocol of streams, one named fault at a time. */
class StreamFaultsTest extends RigTest {
    private static final TableName COPY = new TableName("shop", "copy");

    private int files;

    private static boolean reserves(Call call) {
        return call.records("\"open\"");
    }

    private Streams streams() {
        return rig.worker().engine().streams();
    }

    private void create(Optional<TableName> into) {
        streams()
                .create(new Streams.Request(
                        "s", ORDERS, StreamType.MIN_DELTA, true, into, Selection.ALL, Streams.USUAL_MAX_AGE));
    }

    private static Streams.Next consume(Worker worker, TableName into) {
        return worker.engine().streams().consume("s", Optional.of(into), Selection.ALL);
    }

    private void load(String... rows) {
        rig.worker().hears(rig.stage(++files + ".csv", rows)).drain();
    }

    private List<String> rowsOf(TableName table) {
        List<String> rows = new ArrayList<>();
        new TableRows(rig.catalog().find(table).orElseThrow(), Query.ALL)
                .forEachWhile(
                        () -> true,
                        row -> rows.add(row.stream().map(String::valueOf).collect(Collectors.joining(","))));
        rows.sort(null);
        return rows;
    }

    private List<Load> loadsOf(TableName table) {
        return rig.history().loads(table, Instant.EPOCH).toList();
    }

    private void expire() {
        Worker worker = rig.worker();
        assertThat(worker.engine()
                        .maintenance()
                        .run(new Chore.Expire(), Optional.of(ORDERS), false, worker.invocation()))
                .noneMatch(report -> report.isFault());
    }

    @Test
    void aCrashBetweenTheTargetsSnapshotAndThePositionRepeatsNothing() {
        rig.withAppendTable();
        create(Optional.empty());
        load("1,a");
        Worker doomed = rig.worker().diesAfter(Call::createsSnapshot);
        consume(doomed, COPY);
        doomed.drain();

        assertThat(rowsOf(COPY)).containsExactly("1,a");
        assertThat(streams().show("s").position()).isZero();
        assertThat(consume(rig.worker(), COPY)).isInstanceOf(Streams.Next.UnderWay.class);
        assertThatThrownBy(() -> streams().reset("s", Optional.empty(), false)).isInstanceOf(InvalidStream.class);
        rig.recover();

        assertThat(streams().show("s").position()).isEqualTo(1);
        assertThat(consume(rig.worker(), COPY)).isInstanceOf(Streams.Next.Nothing.class);
        assertThat(rowsOf(COPY)).containsExactly("1,a");
    }

    @Test
    void aDeathAfterAnyWriteOnTheWayFromACommitToTheTargetLoadsEachRowOnce() {
        rig.withAppendTable();
        create(Optional.of(COPY));
        Worker worker;
        int write = 0;
        do {
            rig.commitForeignRow(++write, "a");
            int[] left = {write};
            worker = rig.worker()
                    .diesAfter(call ->
                            List.of("transact", "send", "put", "createIfAbsent").contains(call.method())
                                    && --left[0] == 0);
            worker.handle(new Hint.Consume(ORDERS)).drain();
            rig.recover();
            assertThat(rowsOf(COPY)).as("death after write %d", write).isEqualTo(rig.rows());
        } while (worker.hasSprungAllTraps());
        assertThat(write).isGreaterThan(12);
    }

    @Test
    void ofTwoConsumersThatReadTheSamePositionOneGetsTheRange() {
        TableName other = new TableName("shop", "other");
        rig.withAppendTable();
        create(Optional.empty());
        load("1,a");
        Worker slow = rig.worker().before(StreamFaultsTest::reserves, () -> {
            consume(rig.worker(), other);
            rig.worker().drain();
            load("2,b");
        });

        consume(slow, COPY);
        slow.drain();

        assertThat(rowsOf(other)).containsExactly("1,a");
        assertThat(rowsOf(COPY)).containsExactly("2,b");
    }

    @Test
    void aReservationWhoseReplyIsLostIsTheConsumersOwn() {
        rig.withAppendTable();
        create(Optional.empty());
        load("1,a");

        assertThat(consume(rig.worker().losesReply(StreamFaultsTest::reserves, Ledger.Outcome.REFUSED), COPY))
                .isInstanceOf(Streams.Next.Admitted.class);
        rig.worker().drain();

        assertThat(loadsOf(COPY)).extracting(Load::rows).containsExactly(1L);
    }

    @Test
    void rowsCommittedWhileARangeIsReadGoIntoTheNext() {
        rig.withKeyedTable();
        create(Optional.of(COPY));
        rig.commitForeignRow(1, "a");
        Worker reader = rig.worker().before(call -> call.key().contains("orders/bucket-"), () -> {
            rig.commitForeignRow(1, "b");
            rig.worker().handle(new Hint.Consume(ORDERS));
        });

        reader.sweep().drain();

        assertThat(reader.hasSprungAllTraps()).isTrue();
        assertThat(loadsOf(COPY)).extracting(Load::key).containsExactly("_stream/s/1-1", "_stream/s/2-2");
        assertThat(rowsOf(COPY)).containsExactly("1,b");
    }

    @Test
    void aCommitOnlySendsAHintForItsStreamsAndNoneOnceTheyAreDropped() {
        rig.withAppendTable();
        create(Optional.of(COPY));
        Worker worker = rig.worker();
        worker.hears(rig.stage("a.csv", "1,a")).drain(hint -> !(hint instanceof Hint.Consume));

        assertThat(rig.states()).containsExactly("a.csv loaded");
        assertThat(worker.calls()).noneMatch(call -> call.arguments().toString().contains("#streams"));
        assertThat(rig.hints()).containsExactly(new Hint.Consume(ORDERS));

        worker.drain();
        streams().drop("s");
        worker.hears(rig.stage("b.csv", "2,b")).drain(hint -> !(hint instanceof Hint.Consume));
        assertThat(rig.hints()).isEmpty();
        assertThat(rowsOf(COPY)).containsExactly("1,a");
    }

    @Test
    void aStreamThatIsCreatedDuringACommitHearsOfIt() {
        rig.withAppendTable();

        rig.worker()
                .before(Call::createsSnapshot, () -> create(Optional.of(COPY)))
                .hears(rig.stage("a.csv", "1,a"))
                .drain();

        assertThat(rowsOf(COPY)).containsExactly("1,a");
    }

    @Test
    void aLargeRangeGoesInPartsThatBreakOffAndLandsInOneSnapshot() {
        rig.withKeyedTable();
        load(IntStream.range(0, 20_000).mapToObj(id -> id + ",old").toArray(String[]::new));
        create(Optional.empty());
        consume(rig.worker(), COPY);
        load(IntStream.range(1, 20_000).mapToObj(id -> id + ",new").toArray(String[]::new));
        rig.catalog()
                .create(
                        new TableName("shop", "log"),
                        Schema.newBuilder()
                                .column("_change", DataTypes.STRING())
                                .build());
        rig.set(settings -> settings.withPartBytes(200_000));

        consume(rig.worker(), new TableName("shop", "log"));
        Worker hurried = rig.worker().withTimeLimit(Duration.ZERO).drain();

        assertThat(hurried.calls())
                .filteredOn(call -> call.method().equals("put") && call.key().contains("/prepared-"))
                .hasSize(6);
        assertThat(rowsOf(new TableName("shop", "log"))).hasSize(2 * 19_999).doesNotHaveDuplicates();
        assertThat(loadsOf(new TableName("shop", "log")))
                .extracting(Load::snapshot)
                .containsExactly(1L);
    }

    @Test
    void aFailedRangeBlocksItsStreamUntilARetryLoadsIt() {
        rig.withAppendTable();
        rig.catalog()
                .create(
                        COPY,
                        Schema.newBuilder()
                                .column("id", DataTypes.BIGINT())
                                .option("inlet.new-columns", "fail")
                                .build());
        create(Optional.of(COPY));
        load("1,a");
        load("2,b");
        rig.run();
        assertThat(loadsOf(COPY)).extracting(Load::state).containsExactly(LoadState.FAILED);
        assertThat(streams().show("s").state()).isEqualTo(Standing.State.BLOCKED);

        rig.catalog().alter(COPY, List.of(SchemaChange.setOption("inlet.new-columns", "add")));
        rig.operator().retry(COPY, Optional.empty());
        rig.worker().drain();

        assertThat(rowsOf(COPY)).containsExactly("1,a", "2,b");
    }

    @Test
    void aFailedRangeThatWasConsumedElsewhereCannotBeRetried() {
        rig.withAppendTable();
        rig.catalog()
                .create(
                        COPY,
                        Schema.newBuilder()
                                .column("note", DataTypes.INT())
                                .option("inlet.on-error", "stop")
                                .build());
        create(Optional.empty());
        load("1,a");
        consume(rig.worker(), COPY);
        rig.worker().drain();

        consume(rig.worker(), new TableName("shop", "other"));

        assertThatThrownBy(() -> rig.operator().retry(COPY, Optional.of("_stream/s/1-1")))
                .isInstanceOf(CannotDo.class);
        assertThat(rig.operator().retry(COPY, Optional.empty())).isEmpty();
        assertThat(rig.history().status(COPY).blocked()).isFalse();
    }

    @Test
    void aStreamKeepsItsSnapshotsUpToItsAgeAndIsThenStale() {
        rig.withKeyedTable("snapshot.num-retained.min: 1");
        load("1,a");
        create(Optional.empty());
        consume(rig.worker(), COPY);
        load("1,b");
        load("1,c");
        rig.clock().sleep(Duration.ofDays(6));
        expire();
        rig.expireFromOutside();
        assertThat(rig.snapshots()).containsExactly(1L, 2L, 3L);
        assertThat(streams().show("s").state()).isEqualTo(Standing.State.OK);

        rig.clock().sleep(Duration.ofDays(2));
        expire();

        assertThat(rig.snapshots()).containsExactly(3L);
        assertThat(rig.keysUnder("warehouse/shop.db/orders/consumer/")).isEmpty();
        assertThatThrownBy(() -> consume(rig.worker(), COPY))
                .isInstanceOf(StoppedStream.class)
                .hasMessageContaining("--max-age");
    }

    @Test
    void aStreamWithNothingToConsumeDoesNotAge() {
        rig.withKeyedTable();
        create(Optional.of(COPY));
        load("1,a");
        rig.clock().sleep(Duration.ofDays(30));

        expire();

        assertThat(streams().show("s").state()).isEqualTo(Standing.State.OK);
        assertThat(rig.keysUnder("warehouse/shop.db/orders/consumer/")).hasSize(1);
    }

    @Test
    void aStreamWhoseSnapshotsWereExpiredFromOutsideIsStale() {
        rig.withAppendTable();
        create(Optional.empty());
        load("1,a");
        load("2,b");
        rig.paimon().consumerManager().deleteConsumer("inlet-stream-s");
        rig.expireFromOutside();

        assertThat(streams().show("s").trouble()).contains("stale", "snapshot 1 of shop.orders has expired");
    }

    @Test
    void aRollbackFromOutsideMakesItStaleThoughTheIdsAreUsedAgain() {
        rig.withAppendTable();
        rig.commitForeignRow(1, "a");
        rig.commitForeignRow(2, "b");
        create(Optional.of(COPY));
        rig.run();
        rig.paimon().rollbackTo(1);
        rig.commitForeignRow(3, "c");
        rig.commitForeignRow(4, "d");
        rig.run();

        assertThat(streams().show("s").trouble()).contains("stale", "rolled back");
        assertThat(rowsOf(COPY)).containsExactly("1,a", "2,b");
    }

    @Test
    void aRangeThatIsRolledBackWhileItIsReadLoadsNothing() {
        rig.withAppendTable();
        rig.commitForeignRow(1, "a");
        streams()
                .create(new Streams.Request(
                        "s", ORDERS, StreamType.DETAIL, false, Optional.empty(), Selection.ALL, Streams.USUAL_MAX_AGE));
        rig.commitForeignRow(2, "b");
        consume(rig.worker(), COPY);

        int[] reads = {0};
        rig.worker()
                .before(call -> call.reads("orders/snapshot/snapshot-2") && ++reads[0] == 2, () -> {
                    rig.paimon().rollbackTo(1);
                    rig.commitForeignRow(3, "c");
                })
                .drain();

        assertThat(loadsOf(COPY)).extracting(Load::state).containsExactly(LoadState.FAILED);
        consume(rig.worker(), COPY);
        rig.worker().drain();
        assertThat(rowsOf(COPY)).containsExactly("3,c,insert,2");
    }

    @Test
    void anExpiredPartitionIsDeletedFromTheTarget() {
        rig.apply("""
                columns: [{name: id, type: BIGINT}, {name: note, type: STRING}]
                primary-key: [id, note]
                partition-by: [note]
                options: {bucket: 1, partition.expiration-time: 7 d, partition.timestamp-formatter: yyyy-MM-dd}
                """);
        create(Optional.of(COPY));
        load("1,2001-01-01", "2,2999-01-01");

        expire();
        rig.worker().drain();

        assertThat(rowsOf(COPY)).containsExactly("2,2999-01-01");
    }
}
