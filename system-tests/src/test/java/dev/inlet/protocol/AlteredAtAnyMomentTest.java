package dev.inlet.protocol;

import static dev.inlet.protocol.Rig.ORDERS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.apache.paimon.schema.SchemaChange;
import org.apache.paimon.types.DataTypes;
import org.junit.jupiter.api.Test;

/** Another engine alters the table between any two calls of a load. */
class AlteredAtAnyMomentTest extends RigTest {
    @Test
    void theRowsAreRightWhicheverCallTheChangeComesBefore() {
        int call = 1;
        while (isAlteredBefore(call)) {
            call += 2;
        }
        assertThat(call).as("calls on the way").isGreaterThan(30);
    }

    private boolean isAlteredBefore(int call) {
        try (Rig home = new Rig(folder.resolve("home-" + call))) {
            List<SchemaChange> changes = List.of(
                    SchemaChange.updateColumnType("note", DataTypes.DECIMAL(3, 1)),
                    SchemaChange.renameColumn("note", "amount"));
            Worker worker = home.withAppendTable().worker();
            worker.before(any -> worker.calls().size() >= call, () -> home.catalog()
                            .alter(ORDERS, changes))
                    .hears(home.stage("a.csv", "1,7"))
                    .drain();

            assertThat(home.rows())
                    .as("before call %d", call)
                    .containsExactly(worker.hasSprungAllTraps() ? "1,7.0" : "1,7");
            assertThat(home.states()).containsExactly("a.csv loaded");
            return worker.hasSprungAllTraps();
        }
    }

    @Test
    void aTableThatIsAlteredBeforeEveryCommitIsNotBlocked() {
        rig.withAppendTable().stage("a.csv", "1,7");
        for (int length = 1; length <= 6; length++) {
            rig.worker().prepareAll();
            rig.catalog().alter(ORDERS, List.of(SchemaChange.updateColumnType("note", DataTypes.VARCHAR(length))));
            rig.worker().drain(Rig.COMMIT::equals);
        }
        rig.run();

        assertThat(rig.rows()).containsExactly("1,7");
    }

    @Test
    void retryLoadsWhatFailedOnceTheTableIsFixed() {
        rig.withAppendTable().stage("a.csv", "1,seven");
        rig.worker().prepareAll();
        rig.catalog().alter(ORDERS, List.of(SchemaChange.updateColumnType("note", DataTypes.INT())));
        rig.run();
        assertThat(rig.loads().get(0).fault().problem()).contains("seven", "INT");

        rig.catalog().alter(ORDERS, List.of(SchemaChange.updateColumnType("note", DataTypes.STRING())));
        rig.operator().retry(ORDERS, Optional.empty());
        rig.run();

        assertThat(rig.rows()).containsExactly("1,seven");
    }
}
