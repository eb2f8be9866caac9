package dev.inlet.cli;

import dev.inlet.table.TableName;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "consume",
        description = {
            "Write a stream's changes into a table and move the stream past them: both, or neither.",
            "A table with a primary key has them applied. An append table gets them as rows, and needs the column"
                    + " _change for any but inserts. A table that does not exist is created."
        },
        footer = {"%nExample:", "  inlet stream consume changes --into shop.copy --columns order_id,status"})
final class StreamConsumeCommand extends StreamCommand.OnStream {
    @Option(names = "--into", paramLabel = "TABLE", description = "The target, unless the stream has its own.")
    @Nullable
    String into;

    @Mixin
    final SelectionOptions selection = new SelectionOptions();

    @Option(names = "--no-wait", description = "Only queue the load.")
    boolean noWait;

    @Override
    int run(Call call) {
        Optional<TableName> target = Optional.ofNullable(into).map(TableName::parse);
        try (Place place = call.open()) {
            return new Consuming(call, place, name).consume(target, selection.selection(), !noWait);
        }
    }
}
