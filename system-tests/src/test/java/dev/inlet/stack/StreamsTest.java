package dev.inlet.stack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlet.command.Shell;
import dev.inlet.streams.CopiedTable;
import dev.inlet.table.TableName;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An operator's commands reserve the ranges, and the functions read and commit them. */
class StreamsTest extends OnStack {
    @TempDir
    Path folder;

    private Shell shell;

    @BeforeEach
    void signInAsAnOperator() {
        shell = new Shell(folder, stack.process.environment, false);
        System.setProperty("aws.accessKeyId", "OperatorPolicy");
        System.setProperty("aws.secretAccessKey", "test");
    }

    @AfterEach
    void signOut() {
        System.clearProperty("aws.accessKeyId");
        System.clearProperty("aws.secretAccessKey");
    }

    @Test
    void eachRowIsConsumedOnceWhateverComesBetween() {
        CopiedTable copied = new CopiedTable(shell, table.name().toString());
        copied.initialRowsAndThenIncrements();
        copied.aSecondAndAThirdConsume();
        copied.aRangeWithNoRows();
        copied.rowsCommittedDuringAConsume();
        copied.racingConsumers();

        copied.add();
        stack.control.strike("kill-after", "commit", "s3:PutObject", "_copy/snapshot/snapshot-");
        copied.consume("--no-wait");
        stack.control.awaitStrikes();
        StackTable target = new StackTable(stack, TableName.parse(copied.target()));
        Await.until("the range is settled", () -> {
            target.sweep();
            return !target.states().contains("prepared");
        });
        stack.loseAllMessages();
        assertThat(copied.consume().field("rows")).containsExactly("0");
        copied.assertCopied();
        copied.dropStream();
    }

    @Test
    void aStagedFileReachesTheTargetWithNoCommand() {
        table.create(StackTable.keyedById());
        StackTable target = new StackTable(stack, TableName.parse(table.name() + "_copy"));
        shell.ok(
                "stream",
                "create",
                "fed",
                "--on",
                table.name().toString(),
                "--into",
                target.name().toString());

        table.drop("a.csv", "1,one");

        Await.until("the target is loaded", () -> target.states().equals(List.of("loaded")));
        assertThat(target.rows()).containsExactly("1,one");
        stack.awaitQuiet();
        shell.ok("stream", "drop", "fed");
    }
}
