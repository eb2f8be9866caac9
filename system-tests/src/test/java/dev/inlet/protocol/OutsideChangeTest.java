package dev.inlet.protocol;

import static dev.inlet.protocol.Rig.ORDERS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlet.maintain.Chore;
import dev.inlet.table.TableName;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.schema.SchemaChange;
import org.apache.paimon.table.sink.BatchTableCommit;
import org.apache.paimon.table.sink.BatchTableWrite;
import org.apache.paimon.table.sink.BatchWriteBuilder;
import org.apache.paimon.types.DataTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The table changes between a write and its commit. */
class OutsideChangeTest extends RigTest {
    static Stream<Arguments> changes() {
        return Stream.of(
                Arguments.of(SchemaChange.addColumn("extra", DataTypes.INT()), "1,7,null"),
                Arguments.of(SchemaChange.dropColumn("note"), "1"),
                Arguments.of(SchemaChange.renameColumn("note", "remark"), "1,7"),
                Arguments.of(SchemaChange.updateColumnType("note", DataTypes.INT()), "1,7"));
    }

    @ParameterizedTest
    @MethodSource("changes")
    void aColumnChangeGivesTheRightRows(SchemaChange change, String row) {
        rig.withAppendTable().stage("a.csv", "1,7");
        rig.worker().prepareAll();
        rig.catalog().alter(ORDERS, List.of(change));
        rig.worker().drain();

        assertThat(rig.rows()).containsExactly(row);
        assertThat(rig.snapshots()).hasSize(1);
    }

    @Test
    void aRetypedColumnFailsOnlyTheLoadThatNoLongerFits() {
        rig.withAppendTable().stage("a.csv", "1,7");
        rig.stage("b.csv", "2,seven");
        rig.worker().prepareAll();
        rig.catalog().alter(ORDERS, List.of(SchemaChange.updateColumnType("note", DataTypes.INT())));
        rig.worker().drain();

        assertThat(rig.states()).containsExactly("a.csv loaded", "b.csv failed");
        assertThat(rig.rows()).containsExactly("1,7");
    }

    @Test
    void aColumnMadeNotNullAfterTheIntentFailsTheLoadThatHasNulls() {
        rig.withAppendTable("alter-column-null-to-not-null.disabled: false").stage("a.csv", "1,");
        rig.worker()
                .prepareAll()
                .after(call -> call.records("\"tickets\""), () -> rig.catalog()
                        .alter(ORDERS, List.of(SchemaChange.updateColumnNullability("note", false))))
                .drain();

        assertThat(rig.loads().get(0).fault().column()).isEqualTo("note");
        assertThat(rig.rows()).isEmpty();
    }

    @Test
    void aNewBucketCountHasTheBatchConvertedAgain() {
        String[] rows = IntStream.range(0, 40).mapToObj(n -> n + ",a").toArray(String[]::new);
        rig.withKeyedTable().stage("a.csv", rows);
        rig.worker().prepareAll();
        rig.catalog().alter(ORDERS, List.of(SchemaChange.setOption("bucket", "3")));
        rig.worker().drain();

        assertThat(rig.rows()).containsExactlyInAnyOrder(rows);
        assertThat(rig.paimon().store().newScan().plan().files()).hasSize(3).allMatch(file -> file.totalBuckets() == 3);
    }

    @Test
    void aPartitionKeepsItsOldBucketCountUntilItIsRescaled() throws Exception {
        rig.apply("columns: [{name: id, type: BIGINT}, {name: note, type: STRING}, {name: p, type: INT}]\n"
                + "primary-key: [p, id]\npartition-by: [p]\noptions: {bucket: 2}");
        String[] old = IntStream.range(10, 40).mapToObj(n -> n + ",a").toArray(String[]::new);
        String[] fresh = IntStream.range(10, 40).mapToObj(n -> n + ",b").toArray(String[]::new);
        rig.stage("p=1/a.csv", old);
        rig.run();
        rig.catalog().alter(ORDERS, List.of(SchemaChange.setOption("bucket", "3")));

        rig.stage("p=1/b.csv", fresh);
        rig.stage("p=2/b.csv", fresh);
        rig.run();
        Worker worker = rig.worker();
        worker.engine().maintenance().run(new Chore.Compact(true), Optional.of(ORDERS), false, worker.invocation());
        worker.drain();

        assertThat(rig.rows()).hasSize(60).allMatch(row -> row.contains(",b,"));
        assertThat(rig.paimon().store().newScan().plan().files())
                .hasSize(5)
                .allMatch(file -> file.totalBuckets() == file.partition().getInt(0) + 1);
    }

    @Test
    void workForTheOldBucketCountIsConvertedAgainAfterARescale() throws Exception {
        String[] rows = IntStream.range(10, 40).mapToObj(n -> n + ",b").toArray(String[]::new);
        rig.withKeyedTable().stage("a.csv", "10,a");
        rig.run();
        rig.catalog().alter(ORDERS, List.of(SchemaChange.setOption("bucket", "3")));
        rig.stage("b.csv", rows);
        rig.worker().prepareAll();

        BatchWriteBuilder rescale = rig.paimon().newBatchWriteBuilder().withOverwrite();
        try (BatchTableWrite write = rescale.newWrite();
                BatchTableCommit commit = rescale.newCommit()) {
            write.write(GenericRow.of(10L, BinaryString.fromString("a")));
            commit.commit(write.prepareCommit());
        }
        rig.worker().drain();

        assertThat(rig.rows()).containsExactly(rows);
        assertThat(rig.paimon().store().newScan().plan().files()).allMatch(file -> file.totalBuckets() == 3);
    }

    @Test
    void workForADroppedTableNeverReachesItsSuccessor() {
        rig.withAppendTable().stage("a.csv", "1,a");
        rig.worker().prepareAll().diesBefore(Call::createsSnapshot).drain();
        rig.catalog().drop(ORDERS);
        rig.withKeyedTable().recover();
        assertThat(rig.states()).containsExactly("a.csv failed");
        assertThat(rig.snapshots()).isEmpty();

        rig.operator().retry(ORDERS, Optional.empty());
        rig.run();

        assertThat(rig.rows()).containsExactly("1,a");
    }

    @Test
    void aBrokenTableDoesNotStopAnother() {
        rig.withAppendTable().stage("a.csv", "1,a");
        rig.store().put("warehouse/early.db/broken/schema/schema-0", new byte[] {'{'});
        rig.stageBytes("staging/early/broken/a.csv", Rig.csv("1,a").getBytes(StandardCharsets.UTF_8));
        rig.worker().sweep().drain();

        assertThat(rig.keysUnder("staging/early/")).hasSize(1);
        assertThat(rig.rows()).containsExactly("1,a");
        assertThat(rig.history().status(TableName.parse("early.broken")).next()).isNotNull();
    }
}
