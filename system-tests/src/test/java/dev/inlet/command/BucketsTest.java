package dev.inlet.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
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
}
