package dev.inlet.maintenance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlet.flink.Flink;
import dev.inlet.flink.FlinkJvm;
import dev.inlet.flink.UsesFlink;
import dev.inlet.ledger.LoadState;
import dev.inlet.local.SystemClock;
import dev.inlet.maintain.Chore;
import dev.inlet.paimon.Snapshots;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

@UsesFlink
class BesideFlinkTest extends MaintenanceTest {
    private static final int ROUNDS = 3;
    private static final int COMPACTION_TRIES = 5;

    private final List<String> expected = new CopyOnWriteArrayList<>();
    private final Map<Chore, Long> filesHandled = new ConcurrentHashMap<>();
    private volatile boolean inletCompacts = true;
    private volatile boolean over;
    private boolean flinkCompacted;

    @Test
    void flinkAppendsCompactsAndExpiresWhileInletLoadsAndMaintains(FlinkJvm jvm) throws IOException {
        rig.withAppendTable("snapshot.num-retained.min: 20", "snapshot.time-retained: 1 h");
        rig.clock().sleep(Duration.ofHours(2));
        long expiredByFlink = 0;
        Flink flink = new Flink(jvm, folder.resolve("home/warehouse"));
        CompletableFuture<Void> inlet =
                CompletableFuture.runAsync(this::loadAndMaintain, work -> new Thread(work).start());
        try {
            for (int round = 1; round <= ROUNDS; round++) {
                flink.sql("INSERT INTO shop.orders /*+ OPTIONS('write-only' = 'true') */ VALUES (" + round
                        + ", 'flink')");
                expected.add(round + ",flink");
                // Until the last round the two race for the same files, and either may lose.
                inletCompacts = round < ROUNDS;
                compact(flink, inletCompacts ? 1 : COMPACTION_TRIES);
                if (round > 1) {
                    expiredByFlink += Long.parseLong(flink.sql(
                                    "CALL sys.expire_snapshots(`table` => 'shop.orders', retain_max => 8, retain_min => 8)")
                            .get(0)
                            .get(0));
                }
            }
        } finally {
            over = true;
            inlet.join();
        }
        rig.recover();
        assertThat(flinkCompacted).isTrue();
        passDays(2);
        finish(EXPIRE);
        finish(CLEAN);

        assertThat(flink.sql("SELECT * FROM shop.orders"))
                .map(row -> String.join(",", row))
                .containsExactlyInAnyOrderElementsOf(expected);
        assertThat(rig.rows()).containsExactlyInAnyOrderElementsOf(expected);
        assertThat(rig.loads()).hasSize(expected.size() - ROUNDS).allMatch(load -> load.state() == LoadState.LOADED);
        assertThat(rig.faults()).isEmpty();
        assertThat(expiredByFlink).isPositive();
        assertThat(filesHandled.get(COMPACT)).isPositive();
        assertThat(filesHandled.get(EXPIRE)).isPositive();
    }

    private void compact(Flink flink, int tries) throws IOException {
        for (int time = 0; time < tries; time++) {
            long before = new Snapshots(rig.table()).latest().orElseThrow().id();
            try {
                flink.sql("CALL sys.compact(`table` => 'shop.orders', options => 'compaction.min.file-num=2')");
            } catch (IOException lost) {
                assertThat(lost).hasMessageFindingMatch("conflict|FileNotFoundException");
            }
            Snapshots snapshots = new Snapshots(rig.table());
            flinkCompacted |= LongStream.rangeClosed(
                            before + 1, snapshots.latest().orElseThrow().id())
                    .mapToObj(snapshots::read)
                    .flatMap(Optional::stream)
                    .anyMatch(snapshot -> !snapshot.user().startsWith("inlet"));
            if (flinkCompacted) {
                return;
            }
        }
    }

    private void loadAndMaintain() {
        for (int id = 1; !over; id++) {
            load(id + ",inlet");
            expected.add(id + ",inlet");
            if (id % 8 == 0) {
                for (Chore chore : inletCompacts ? Chore.SCHEDULED : List.of(EXPIRE, CLEAN)) {
                    filesHandled.merge(chore, begin(chore).files(), Long::sum);
                    rig.worker().drain();
                }
            }
            new SystemClock().sleep(Duration.ofMillis(60));
        }
    }
}
