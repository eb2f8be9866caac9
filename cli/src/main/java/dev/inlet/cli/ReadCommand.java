package dev.inlet.cli;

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
import picocli.CommandLine.Mixin;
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
    @Parameters(paramLabel = "TABLE", description = "database.table, or a system table: 'shop.orders$files'.")
    String table = "";

    @Option(names = "--columns", paramLabel = "A,B", description = "Only these columns, in this order.")
    List<String> columns = new ArrayList<>();

    @Option(
            names = "--where",
            paramLabel = "E",
            description = "A SQL condition: comparisons, IN, BETWEEN, IS NULL, LIKE, AND, OR, NOT.")
    @Nullable
    String where;

    @Option(names = "--snapshot", paramLabel = "N", description = "The table as it was at this snapshot.")
    @Nullable
    Long snapshot;

    @Option(names = "--tag", paramLabel = "T", description = "The table as it was at this tag.")
    @Nullable
    String tag;

    @Mixin
    final OutputOptions output = new OutputOptions();

    @Override
    int run(Call call) {
        output.check(call);
        if (snapshot != null && tag != null) {
            throw new WrongUsage("Give one of --snapshot and --tag.");
        }
        String[] name = table.split("\\$", 2);
        TableName dataTable = TableName.parse(name[0]);
        try (Place place = call.open()) {
            CatalogTable source = new Tables(place.catalog()).require(dataTable);
            TableRows rows = new TableRows(
                    source,
                    new Query(name.length > 1 ? name[1] : null, snapshot, tag, names(source), where, output.limit),
                    output.blobs(call, place, source));
            if (output.count) {
                call.console().line(Long.toString(rows.count()));
            } else {
                RowPrinter printer = output.printer(
                        call, rows.columns().stream().map(DataField::name).toList());
                rows.forEachWhile(call.console()::isHeard, printer::print);
                printer.finish();
            }
        }
        return Exit.DONE;
    }

    /** A name with a comma in it can be given in a {@code --columns} of its own. */
    private List<String> names(CatalogTable source) {
        return columns.stream()
                .flatMap(text -> source.paimon().rowType().containsField(text)
                        ? List.of(text).stream()
                        : List.of(text.split(",", -1)).stream())
                .toList();
    }
}
