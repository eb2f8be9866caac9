package dev.inlet.protocol;

import static dev.inlet.protocol.Rig.ORDERS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlet.command.Shell;
import dev.inlet.table.TableName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.paimon.schema.SchemaChange;
import org.apache.paimon.types.DataTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Another engine renames a column or the table, and producers know nothing of it. */
class RenameTest extends RigTest {
    private static final TableName SALES = TableName.parse("shop.sales");

    private void alter(SchemaChange... changes) {
        rig.catalog().alter(ORDERS, List.of(changes));
    }

    /** What Paimon's filesystem catalog does. */
    private void renameTable() throws IOException {
        Path database = folder.resolve("home/warehouse/shop.db");
        Files.move(database.resolve("orders"), database.resolve("sales"));
    }

    private List<String> sales() {
        return new Shell(folder)
                .ok("read", "shop.sales", "--home", "home", "--format", "csv")
                .lines();
    }

    @ParameterizedTest
    @ValueSource(strings = {"add", "fail", "ignore"})
    void filesWithAnyFormerNameGoOnLoading(String policy) {
        rig.withKeyedTable("inlet.new-columns: " + policy).stage("a.csv", "1,a");
        rig.run();
        alter(SchemaChange.renameColumn("note", "remark"), SchemaChange.renameColumn("id", "key"));
        alter(SchemaChange.renameColumn("remark", "text"));

        rig.stage("b.csv", "2,b");
        rig.stageText("c.csv", "key,remark\n3,c\n");
        rig.run();

        assertThat(rig.rows()).containsExactly("1,a", "2,b", "3,c");
    }

    @Test
    void aNameBelongsToTheColumnThatHadItLast() {
        rig.withAppendTable();
        alter(SchemaChange.renameColumn("note", "first"));
        alter(SchemaChange.addColumn("note", DataTypes.STRING()));
        alter(SchemaChange.renameColumn("note", "second"));

        rig.stage("a.csv", "1,a");
        rig.run();

        assertThat(rig.rows()).containsExactly("1,null,a");
    }

    @Test
    void aComputedColumnIsStillComputed() {
        rig.apply("columns: [{name: at, type: TIMESTAMP}, {name: day, type: DATE, from: date(at)}]");
        alter(SchemaChange.renameColumn("day", "date"));

        rig.stageText("a.csv", "at\n2026-01-31T08:05:00\n");
        rig.run();

        assertThat(rig.rows()).containsExactly("2026-01-31T08:05,2026-01-31");
    }

    @Test
    void aRenamedTableTakesLoadsUnderItsNewNameInOrder() throws IOException {
        rig.withKeyedTable().stage("a.csv", "1,old");
        rig.run();
        rig.stage("b.csv", "2,under way");
        rig.worker().prepareAll();
        renameTable();

        rig.stageBytes("staging/shop/sales/c.csv", Rig.csv("1,new").getBytes(UTF_8));
        rig.run();

        assertThat(sales()).containsExactly("id,note", "1,new");
        assertThat(rig.worker().engine().verify(SALES).faults()).isEmpty();
        assertThat(rig.states()).containsExactly("a.csv loaded", "b.csv failed");
        assertThat(rig.loads().get(1).fault().problem()).contains("dropped or renamed");
    }

    @Test
    void aLoadThatLandedJustBeforeTheRenameIsNotCalledFailed() throws IOException {
        rig.withAppendTable().stage("a.csv", "1,a");
        rig.worker().prepareAll().diesAfter(Call::createsSnapshot).drain();
        renameTable();

        rig.recover();

        assertThat(rig.states()).containsExactly("a.csv loaded");
        assertThat(sales()).containsExactly("id,note", "1,a");
    }
}
