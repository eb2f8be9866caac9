package dev.inlet.cli;

import dev.inlet.read.Selection;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that narrow a stream. */
final class SelectionOptions {
    @Option(names = "--columns", paramLabel = "A,B", split = ",", description = "Only these columns.")
    List<String> columns = new ArrayList<>();

    @Option(names = "--where", paramLabel = "E", description = "Only the rows that meet a SQL condition.")
    @Nullable
    String where;

    Selection selection() {
        return new Selection(List.copyOf(columns), where);
    }
}
