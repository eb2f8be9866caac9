package dev.inlet.streams;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlet.command.Outcome;
import dev.inlet.command.Shell;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * An append table, a stream and a copy, so that a row consumed twice shows. Each story is told by commands alone, to a
 * home or to a stack, and leaves the stream with nothing to consume.
 */
public final class CopiedTable {
    private final Shell shell;
    private final String source;
    private final String stream;
    private int rows;

    public CopiedTable(Shell shell, String source) {
        this.shell = shell;
        this.source = source;
        this.stream = source + "-changes";
    }

    public String target() {
        return source + "_copy";
    }

    public void initialRowsAndThenIncrements() {
        add();
        shell.ok("stream", "create", stream, "--on", source, "--show-initial-rows");
        add();

        assertThat(shell.ok("stream", "read", stream, "--json").field("id")).containsExactly("1");
        assertThat(consume().field("rows")).containsExactly("1");
        assertThat(shell.rows(target())).containsExactly("1");
        assertThat(consume().field("rows")).containsExactly("1");
        assertCopied();
    }

    public void aSecondAndAThirdConsume() {
        for (int round = 0; round < 2; round++) {
            add();
            assertThat(consume().field("rows")).containsExactly("1");
        }
        assertCopied();
    }

    public void aRangeWithNoRows() {
        long snapshots = shell.snapshots(target());
        assertThat(consume().field("rows")).containsExactly("0");
        shell.ok("stream", "create", stream + "-none", "--on", source, "--show-initial-rows");

        Outcome none =
                shell.ok("stream", "consume", stream + "-none", "--into", target(), "--where", "id < 0", "--json");

        assertThat(none.field("state")).containsExactly("loaded");
        assertThat(none.field("snapshot")).containsExactly("null");
        assertThat(shell.ok("stream", "show", stream + "-none", "--json").field("has_data"))
                .containsExactly("false");
        assertThat(shell.snapshots(target())).isEqualTo(snapshots);
        shell.ok("stream", "drop", stream + "-none");
    }

    public void rowsCommittedDuringAConsume() {
        add();
        consume("--no-wait");
        add();

        assertThat(consume().field("rows")).containsExactly("1");
        assertCopied();
    }

    public void racingConsumers() {
        add();
        ExecutorService threads = Executors.newFixedThreadPool(3);
        try {
            List<CompletableFuture<Outcome>> racers = Stream.generate(
                            () -> CompletableFuture.supplyAsync(() -> consume(), threads))
                    .limit(3)
                    .toList();
            assertThat(racers.stream().flatMap(racer -> racer.join().field("rows").stream()))
                    .containsExactlyInAnyOrder("1", "0", "0");
        } finally {
            threads.shutdown();
        }
        assertCopied();
    }

    public void add() {
        shell.ok("load", source, shell.write(++rows + ".csv", "id\n" + rows + "\n"));
    }

    public Outcome consume(String... flags) {
        return shell.ok(
                Stream.concat(Stream.of("stream", "consume", stream, "--into", target(), "--json"), Stream.of(flags))
                        .toArray(String[]::new));
    }

    public void assertCopied() {
        assertThat(shell.rows(target()))
                .containsExactlyInAnyOrderElementsOf(IntStream.rangeClosed(1, rows)
                        .mapToObj(Integer::toString)
                        .toList());
        assertThat(shell.ok("stream", "show", stream, "--json").field("lag")).containsExactly("0");
    }

    public void dropStream() {
        shell.ok("stream", "drop", stream);
    }
}
