package dev.inlet.cli;

import dev.inlet.cli.print.RowPrinter;
import dev.inlet.read.ChangeRows;
import dev.inlet.stream.Standing;
import dev.inlet.stream.Streams;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.paimon.types.DataField;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "read",
        description = "Print a stream's changes, with _change and _snapshot. The stream does not move.",
        footer = {"%nExample:", "  inlet stream read changes --where \"amount > 100\" --format jsonl"})
final class StreamReadCommand extends StreamCommand.OnStream {
    @Mixin
    final SelectionOptions selection = new SelectionOptions();

    @Mixin
    final OutputOptions output = new OutputOptions();

    @Override
    int run(Call call) {
        output.check(call);
        try (Place place = call.open()) {
            Streams streams = place.engine().streams();
            Standing standing = streams.show(name);
            ChangeRows rows = streams.read(standing, selection.selection());
            List<String> header = Stream.concat(
                            rows.columns().stream().map(DataField::name),
                            Stream.of(rows.changeColumn(), rows.snapshotColumn()))
                    .toList();
            RowPrinter printer = output.count ? row -> {} : output.printer(call, header);
            AtomicLong printed = new AtomicLong();
            rows.forEachWhile(
                    () -> printed.get() < output.limit && call.console().isHeard(),
                    output.blobs(call, place, standing.source().orElseThrow()),
                    row -> {
                        printed.incrementAndGet();
                        printer.print(row);
                    });
            printer.finish();
            if (output.count) {
                call.console().line(printed.toString());
            }
        }
        return Exit.DONE;
    }
}
