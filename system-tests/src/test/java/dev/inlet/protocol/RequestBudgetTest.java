package dev.inlet.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlet.host.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.paimon.schema.SchemaChange;
import org.junit.jupiter.api.Test;

/** On AWS each call of a port is a request, and requests are most of a small file's bill. */
class RequestBudgetTest extends RigTest {
    private static final Set<String> LEDGER = Set.of("get", "range", "transact");

    private static List<Call> ledgerCalls(List<Call> calls) {
        return calls.stream().filter(call -> LEDGER.contains(call.method())).toList();
    }

    private static List<Call> storeCalls(List<Call> calls) {
        return calls.stream()
                .filter(call ->
                        !LEDGER.contains(call.method()) && !call.method().equals("send"))
                .toList();
    }

    private List<Call> callsOfOneLoad(Worker warm, int number) {
        warm.calls().clear();
        warm.hears(rig.stage(number + ".csv", number + ",a"));
        rig.clock().sleep(Settings.forFunctions().settlingTime());
        warm.drain();
        return List.copyOf(warm.calls());
    }

    private void assertWithinBudget() {
        Worker warm = rig.set(settings -> Settings.forFunctions()).worker();
        callsOfOneLoad(warm, 0);
        List<Call> calls = callsOfOneLoad(warm, 1);

        assertThat(rig.rows()).hasSize(2);
        assertThat(storeCalls(calls)).hasSizeLessThanOrEqualTo(25);
        assertThat(ledgerCalls(calls)).hasSizeLessThanOrEqualTo(20);
    }

    @Test
    void oneSmallFileForAnAppendTable() {
        rig.withAppendTable();
        assertWithinBudget();
    }

    @Test
    void oneSmallFileForAPrimaryKeyTable() {
        rig.withKeyedTable();
        assertWithinBudget();
    }

    @Test
    void aTableThatIsAlteredOftenCostsNoMoreThanOneAlteredTwice() {
        Worker warm =
                rig.withKeyedTable().set(settings -> Settings.forFunctions()).worker();
        List<Long> schemaReads = new ArrayList<>();
        int number = 0;
        for (int alters : new int[] {2, 20}) {
            for (int i = 0; i < alters; i++) {
                rig.catalog().alter(Rig.ORDERS, List.of(SchemaChange.updateComment(alters + "." + i)));
            }
            callsOfOneLoad(warm, number++);
            schemaReads.add(callsOfOneLoad(warm, number++).stream()
                    .filter(call -> call.toString().contains("/schema/"))
                    .count());
        }

        assertThat(rig.rows()).hasSize(4);
        assertThat(schemaReads.get(1)).isPositive().isLessThanOrEqualTo(schemaReads.get(0));
    }

    @Test
    void aBurstWhoseEventsComeTenAtATimeTakesUnderEightAFile() {
        rig.withAppendTable();
        Worker worker = rig.worker();
        for (int first = 0; first < 200; first += 10) {
            worker.hears(IntStream.range(first, first + 10)
                    .mapToObj(n -> rig.stage(n + ".csv", n + ",a"))
                    .toArray(String[]::new));
            worker.drain();
        }

        assertThat(rig.rows()).hasSize(200);
        assertThat(worker.calls().size()).isLessThan(8 * 200);
    }
}
