package dev.inlet.cli;

import dev.inlet.cli.print.RowPrinter;
import dev.inlet.port.CatalogTable;
import dev.inlet.read.BlobValues;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How many rows to print, and in which form. */
final class OutputOptions {
    enum Format {
        TABLE,
        CSV,
        JSONL
    }

    @Option(names = "--format", paramLabel = "F", description = "table (default), csv or jsonl. --json means jsonl.")
    @Nullable
    Format format;

    @Option(names = "--limit", paramLabel = "N", description = "At most N rows.")
    long limit = Long.MAX_VALUE;

    @Option(names = "--count", description = "Print just the number of rows.")
    boolean count;

    @Option(names = "--raw", description = "In CSV, put no ' before text that a spreadsheet would run as a formula.")
    boolean raw;

    @Option(
            names = "--save-blobs",
            paramLabel = "DIR",
            description = "Save each BLOB's payload as a file in this new folder, and print the file's name.")
    @Nullable
    String saveBlobs;

    @Option(names = "--descriptors", description = "Print BLOBs as descriptors, as the option blob-as-descriptor does.")
    boolean descriptors;

    /** Throws {@link WrongUsage} if the options do not agree. */
    void check(Call call) {
        if (call.json() && format(call) != Format.JSONL) {
            throw new WrongUsage("--json means --format jsonl. Give one of --json and --format.");
        }
        if (saveBlobs != null && (descriptors || count)) {
            throw new WrongUsage("--save-blobs goes with neither --descriptors nor --count.");
        }
        if (limit < 0) {
            throw new WrongUsage("--limit cannot be negative.");
        }
    }

    BlobValues blobs(Call call, Place place, CatalogTable table) {
        return count
                ? (column, blob) -> null
                : new BlobOutput(place.reach(), table, saveBlobs == null ? null : call.path(saveBlobs), descriptors);
    }

    RowPrinter printer(Call call, List<String> header) {
        return switch (format(call)) {
            case TABLE -> RowPrinter.table(call.console(), header, "NULL");
            case CSV -> RowPrinter.csv(call.console(), header, raw);
            case JSONL -> RowPrinter.jsonLines(call.console(), header);
        };
    }

    private Format format(Call call) {
        return format != null ? format : call.json() ? Format.JSONL : Format.TABLE;
    }
}
