package dev.inlet.cli;

import dev.inlet.cli.print.Console;
import dev.inlet.cli.print.RowPrinter;
import dev.inlet.define.Tables;
import dev.inlet.port.CatalogTable;
import dev.inlet.read.Query;
import dev.inlet.read.TableRows;
import dev.inlet.table.TableName;
import java.util.ArrayList;
import java.util.List;
import org.apache.paimon.types.DataField;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "read",
        description = "Print a table's rows, in no set order.",
        footer = {
            "%nExamples:",
            "  inlet read shop.orders --limit 10",
            "  inlet read shop.orders --where \"day >= '2026-01-31' AND status IN ('new', 'paid')\" --count",
            "  inlet read shop.orders --snapshot 3 --columns order_id,amount --format csv > orders.csv",
            "  inlet read 'shop.orders$snapshots'"
        })
final class ReadCommand extends Subcommand {
    enum Format {
        TABLE,
        CSV,
        JSONL
    }

    @Parameters(paramLabel = "TABLE", description = "database.table, or a system table: 'shop.orders$files'.")
    String table = "";

    @Option(names = "--format", paramLabel = "F", description = "table (default), csv or jsonl. --json means jsonl.")
    @Nullable
    Format format;

    @Option(names = "--columns", paramLabel = "A,B", description = "Only these columns, in this order.")
    List<String> columns = new ArrayList<>();

    @Option(
            names = "--where",
            paramLabel = "E",
            description = "A SQL condition: comparisons, IN, BETWEEN, IS NULL, LIKE, AND, OR, NOT.")
    @Nullable
    String where;

    @Option(names = "--limit", paramLabel = "N", description = "At most N rows.")
    long limit = Long.MAX_VALUE;

    @Option(names = "--count", description = "Print just the number of rows.")
    boolean count;

    @Option(names = "--snapshot", paramLabel = "N", description = "The table as it was at this snapshot.")
    @Nullable
    Long snapshot;

    @Option(names = "--tag", paramLabel = "T", description = "The table as it was at this tag.")
    @Nullable
    String tag;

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

    @Override
    int run(Call call) {
        Format chosen = format != null ? format : call.json() ? Format.JSONL : Format.TABLE;
        requireAgreement(chosen, call.json());
        String[] name = table.split("\\$", 2);
        TableName dataTable = TableName.parse(name[0]);
        try (Place place = call.open()) {
            CatalogTable source = new Tables(place.catalog()).require(dataTable);
            TableRows rows = new TableRows(
                    source,
                    new Query(name.length > 1 ? name[1] : null, snapshot, tag, names(source), where, limit),
                    new BlobOutput(
                            place.reach(), source, saveBlobs == null ? null : call.path(saveBlobs), descriptors));
            if (count) {
                call.console().line(Long.toString(rows.count()));
            } else {
                print(rows, chosen, call.console());
            }
        }
        return Exit.DONE;
    }

    private void requireAgreement(Format chosen, boolean json) {
        if (json && chosen != Format.JSONL) {
            throw new WrongUsage("--json means --format jsonl. Give one of --json and --format.");
        }
        if (snapshot != null && tag != null) {
            throw new WrongUsage("Give one of --snapshot and --tag.");
        }
        if (saveBlobs != null && (descriptors || count)) {
            throw new WrongUsage("--save-blobs goes with neither --descriptors nor --count.");
        }
        if (limit < 0) {
            throw new WrongUsage("--limit cannot be negative.");
        }
    }

    /** A name with a comma in it can be given in a {@code --columns} of its own. */
    private List<String> names(CatalogTable source) {
        return columns.stream()
                .flatMap(text -> source.paimon().rowType().containsField(text)
                        ? List.of(text).stream()
                        : List.of(text.split(",", -1)).stream())
                .toList();
    }

    private void print(TableRows rows, Format chosen, Console console) {
        List<String> header = rows.columns().stream().map(DataField::name).toList();
        RowPrinter printer =
                switch (chosen) {
                    case TABLE -> RowPrinter.table(console, header, "NULL");
                    case CSV -> RowPrinter.csv(console, header, raw);
                    case JSONL -> RowPrinter.jsonLines(console, header);
                };
        rows.forEachWhile(console::isHeard, printer::print);
        printer.finish();
    }
}
