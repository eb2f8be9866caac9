package dev.inlet.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlet.paimon.maintain.CompactedLevels;
import dev.inlet.protocol.Rig;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BucketsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "options: {dynamic-bucket.target-row-num: 2}",
                "partition-by: [day]\noptions: {dynamic-bucket.target-row-num: 2}",
                "partition-by: [day]\noptions: {merge-engine: partial-update, partial-update.remove-record-on-delete: true}",
                "options: {bucket: -2, postpone.default-bucket-num: 2}"
            })
    void eachKeyIsThereOnceAsSoonAsALoadAnOverwriteOrADeleteHasEnded(String layout, @TempDir Path folder) {
        Shell shell = new Shell(folder);
        shell.apply("table: db.t\ncolumns: [{name: id, type: INT}, {name: day, type: INT}]\nprimary-key: [id]\n"
                        + layout)
                .exits(0);

        shell.ok("load", "db.t", shell.write("a.csv", "id,day\n1,1\n2,1\n3,1\n9,1\n"));
        assertThat(shell.rows("db.t")).containsExactly("1,1", "2,1", "3,1", "9,1");

        shell.ok("load", "db.t", shell.write("b.csv", "id,day\n3,2\n4,2\n1,2\n"), "--mode", "overwrite");
        shell.ok("load", "db.t", shell.write("c.csv", "id\n3\n7\n"), "--mode", "delete");
        assertThat(shell.rows("db.t")).containsExactly("1,2", "4,2");

        shell.ok("load", "db.t", shell.write("d.csv", "id,day\n1,2\n3,3\n7,3\n9,3\n4,2\n"));
        assertThat(shell.rows("db.t")).containsExactly("1,2", "3,3", "4,2", "7,3", "9,3");
        shell.ok("verify", "db.t");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", deletion-vectors.enabled: true"})
    void realBucketsOfAPostponingTableAreCompacted(String option, @TempDir Path folder) {
        Shell shell = withDays(folder, "[id, day]", "bucket: -2, postpone.default-bucket-num: 3" + option);
        shell.ok("load", "db.t", shell.write("a.csv", "id,day,n\n1,1,1\n2,1,1\n3,1,1\n4,1,1\n"));

        shell.ok("update", "db.t", "--set", "n=2", "--where", "id < 4");
        shell.ok("compact", "db.t", "--full");
        assertThat(shell.rows("db.t")).containsExactly("1,1,2", "2,1,2", "3,1,2", "4,1,1");

        shell.ok("load", "db.t", shell.write("b.csv", "id,day,n\n1,1,3\n2,1,3\n3,1,3\n"));
        assertThat(shell.rows("db.t")).containsExactly("1,1,3", "2,1,3", "3,1,3", "4,1,1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "deletion-vectors.enabled: true"})
    void overwriteOfPartitionsBringsNoKeyThatLivesInAnother(String option, @TempDir Path folder) {
        Shell shell = withDays(folder, "[id]", option);
        shell.ok("load", "db.t", shell.write("a.csv", "id,day,n\n1,1,1\n2,2,1\n3,3,1\n4,3,1\n5,3,1\n"));
        shell.ok("load", "db.t", shell.write("b.csv", "id,day,n\n4,1,2\n"));
        String swapped = shell.write("c.csv", "id,day,n\n2,1,3\n4,2,3\n");
        shell.ok("load", "db.t", swapped, "--mode", "overwrite-partitions");

        String taken = shell.write("d.csv", "id,n\n1,4\n3,4\n");
        assertThat(shell.run("load", "db.t", taken, "--mode", "overwrite", "--partition", "day=1")
                        .exits(1)
                        .err())
                .contains("id=3 lives in the partition day=3");
        assertThat(shell.rows("db.t")).containsExactly("2,1,3", "3,3,1", "4,2,3", "5,3,1");

        shell.ok("delete", "db.t", "--where", "id = 3");
        shell.ok("retry", "db.t");
        shell.ok("run");
        assertThat(shell.rows("db.t")).containsExactly("1,1,4", "3,1,4", "4,2,3", "5,3,1");
    }

    @Test
    void replayIsFollowedByACompactionOfTheBucketsThatItHasLeftUnseen(@TempDir Path folder) {
        String table = "columns: [{name: id, type: BIGINT}, {name: note, type: STRING}]\nprimary-key: [id]\n";
        try (Rig rig = new Rig(folder).apply(table + "options: {bucket: -2, postpone.default-bucket-num: 3}")) {
            rig.stage("a.csv", "1,a", "2,a", "3,a", "4,a", "5,a");
            rig.run();
            // Now its new files await a lookup, as those of a statement do.
            rig.apply(table + "options: {changelog-producer: lookup}");

            rig.stage("b.csv", "1,b");
            rig.run();

            assertThat(new CompactedLevels(rig.table()).lagBehind(2)).isFalse();
        }
    }

    @Test
    void overwriteThatTakesSeveralInvocationsIsJudgedByAllItsRows(@TempDir Path folder) {
        try (Rig rig = new Rig(folder).set(settings -> settings.withWriterBytes(1 << 19))) {
            rig.apply("columns: [{name: id, type: BIGINT}, {name: note, type: STRING}]\nprimary-key: [id]\n"
                    + "partition-by: [note]\noptions: {inlet.mode: overwrite-partitions}");
            rig.stage("a.csv", "1,old");
            rig.run();
            String many = IntStream.range(1, 20_000).mapToObj(id -> id + ",new").collect(Collectors.joining("\n"));
            rig.stage("b.csv", many);
            rig.stage("c.csv", many, "0,old");

            rig.worker().sweep().withTimeLimit(Duration.ZERO).drain();

            assertThat(rig.states()).containsExactly("a.csv loaded", "b.csv failed", "c.csv loaded");
            assertThat(rig.rows()).hasSize(20_000).contains("0,old", "1,new");
        }
    }

    @Test
    void deleteThatNamesNoPartitionHasNoneReplaced(@TempDir Path folder) {
        Shell shell = withDays(folder, "[id]", "inlet.op-column: op");
        shell.ok("load", "db.t", shell.write("a.csv", "op,id,day,n\nI,1,,1\n"));
        String changes = shell.write("b.csv", "op,id,day,n\nI,2,2,2\nD,3,,\n");

        assertThat(shell.run("load", "db.t", changes, "--mode", "overwrite-partitions")
                        .exits(1)
                        .err())
                .contains("line 3", "which partition");
        assertThat(shell.rows("db.t")).containsExactly("1,,1");
    }

    private static Shell withDays(Path folder, String key, String options) {
        Shell shell = new Shell(folder);
        shell.apply("table: db.t\ncolumns: [{name: id, type: INT}, {name: day, type: INT}, {name: n, type: INT}]\n"
                        + "primary-key: " + key + "\npartition-by: [day]\noptions: {" + options + "}")
                .exits(0);
        return shell;
    }
}
