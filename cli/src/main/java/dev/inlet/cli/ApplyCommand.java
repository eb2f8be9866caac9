package dev.inlet.cli;

import dev.inlet.cli.print.RowPrinter;
import dev.inlet.define.TableChange;
import dev.inlet.define.TableFile;
import dev.inlet.define.Tables;
import dev.inlet.define.Tables.Applied;
import dev.inlet.iceberg.IcebergRules;
import dev.inlet.port.CatalogTable;
import dev.inlet.table.InletOption;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "apply",
        description = {
            "Create a table from a table file, or alter it to match, and print the changes.",
            "Columns and options that the file leaves out are kept. A change that could lose values is refused."
        },
        footer = {
            "%nA table file:",
            "  table: shop.orders",
            "  columns:",
            "    - {name: order_id, type: BIGINT NOT NULL}",
            "    - {name: placed_at, type: TIMESTAMP(6)}",
            "    - {name: day, type: DATE NOT NULL, from: date(placed_at)}",
            "    - {name: status, type: STRING, default: new}",
            "    - {name: amount, type: \"DECIMAL(12, 2)\", renamed-from: total}",
            "  primary-key: [day, order_id]",
            "  partition-by: [day]",
            "  options:",
            "    bucket: 4",
            "%nExample:",
            "  inlet table apply orders.yaml --dry-run"
        })
final class ApplyCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", arity = "1..*", description = "Table files, in YAML or JSON.")
    List<String> files = new ArrayList<>();

    @Option(names = "--dry-run", description = "Print the changes, and make none.")
    boolean dryRun;

    @Option(
            names = "--allow-drop",
            description =
                    "Drop the columns that the file leaves out, with their values, and let new merge options apply to stored rows.")
    boolean allowDrop;

    @Override
    int run(Call call) {
        List<TableFile> parsed = files.stream().map(file -> parse(call, file)).toList();
        try (Place place = call.open()) {
            Tables tables = new Tables(place.catalog());
            for (TableFile file : parsed) {
                Applied applied = tables.apply(file, allowDrop, dryRun);
                if (call.json()) {
                    printJson(call, file, applied.changes());
                } else {
                    print(call, file, applied.changes());
                }
                applied.notes().forEach(call.console()::note);
                if (!dryRun) {
                    showToIceberg(call, place, tables.require(file.name()), applied.changes());
                }
                if (!dryRun && file.mentionsFeed()) {
                    place.engine().follow(file.name()).ifPresent(trouble -> call.console()
                            .note(file.name() + ": " + trouble));
                }
            }
        }
        return Exit.DONE;
    }

    private static void showToIceberg(Call call, Place place, CatalogTable table, List<TableChange> changes) {
        if (IcebergRules.isWanted(table)) {
            place.iceberg()
                    .follow(table)
                    .or(() -> IcebergRules.omissions(table))
                    .ifPresent(call.console()::note);
        } else if (changes.stream().anyMatch(change -> InletOption.ICEBERG.key().equals(change.name()))) {
            place.iceberg().tidy(table);
        }
    }

    private static TableFile parse(Call call, String file) {
        if (Files.isDirectory(call.path(file))) {
            throw new WrongUsage(file + " is a folder. Name the table files in it.");
        }
        try (InputStream content = Files.newInputStream(call.path(file))) {
            return TableFile.parse(file, content).withSourceAt(source -> beside(call, file, source));
        } catch (IOException e) {
            throw WrongUsage.unreadable(file, e);
        }
    }

    /** A path counts from the table file's folder; from the working directory if only there it leads to a folder. */
    private static String beside(Call call, String tableFile, String source) {
        Path beside = call.path(tableFile).resolveSibling(source);
        boolean onlyHere = !Files.isDirectory(beside) && Files.isDirectory(call.path(source));
        return (onlyHere ? call.path(source) : beside)
                .toAbsolutePath()
                .normalize()
                .toString();
    }

    private void print(Call call, TableFile file, List<TableChange> changes) {
        if (changes.isEmpty()) {
            call.console().line(file.name() + ": no changes");
            return;
        }
        call.console().line(file.name() + (dryRun ? " (dry run, nothing is changed):" : ":"));
        changes.forEach(change -> call.console().line("  " + change.describe()));
    }

    private void printJson(Call call, TableFile file, List<TableChange> changes) {
        RowPrinter lines = call.listing("table", "change", "name", "before", "after", "dry_run");
        for (TableChange change : changes) {
            lines.print(Arrays.asList(
                    file.name(), change.kind().id(), change.name(), change.before(), change.after(), dryRun));
        }
    }
}
