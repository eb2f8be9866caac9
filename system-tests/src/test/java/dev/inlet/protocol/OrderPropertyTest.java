package dev.inlet.protocol;

import static dev.inlet.protocol.Rig.ORDERS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlet.ledger.LoadState;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random files of updates, on four real threads that take the hints in random order, against a plain map. */
class OrderPropertyTest {
    @TempDir
    Path home;

    @ParameterizedTest(name = "seed {0}")
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
    void theTableEqualsAMapFedInTicketOrder(long seed) throws Exception {
        Random random = new Random(seed);
        Map<Integer, String> expected = new TreeMap<>();
        try (Rig rig = new Rig(home)) {
            rig.withKeyedTable().set(settings -> settings.withPartBytes(300 + random.nextInt(1500)));
            for (int wave = 0; wave < 2; wave++) {
                for (int file = 0; file < 15; file++) {
                    stageUpdates(rig, wave + "/" + random.nextLong() + ".csv", random, expected);
                }
                rig.worker().sweep();
                new SideBySide(rig, random).workOff();
            }

            assertThat(rig.rows())
                    .containsExactlyInAnyOrderElementsOf(expected.entrySet().stream()
                            .map(row -> row.getKey() + "," + row.getValue())
                            .toList());
            assertThat(rig.loads())
                    .hasSize(30)
                    .allMatch(load -> load.state() == LoadState.LOADED || load.state() == LoadState.FAILED);
            assertThat(rig.history().status(ORDERS).queued()).isZero();
            assertThat(rig.faults()).isEmpty();
        }
    }

    /** One file in eight ends in a bad row, and must then change nothing. */
    private static void stageUpdates(Rig rig, String key, Random random, Map<Integer, String> expected) {
        boolean bad = random.nextInt(8) == 0;
        List<String> rows = new ArrayList<>();
        for (int count = 1 + random.nextInt(random.nextBoolean() ? 10 : 200); count > 0; count--) {
            int id = random.nextInt(150);
            String note = "n" + random.nextInt(1_000_000);
            rows.add(id + "," + note);
            if (!bad) {
                expected.put(id, note);
            }
        }
        if (bad) {
            rows.add("x,bad");
        }
        rig.stage(key, rows.toArray(String[]::new));
    }
}
