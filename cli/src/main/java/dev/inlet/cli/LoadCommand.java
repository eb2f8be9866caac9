package dev.inlet.cli;

import dev.inlet.blob.PayloadsBeside;
import dev.inlet.cli.print.Progress;
import dev.inlet.define.OptionRules;
import dev.inlet.ledger.Load;
import dev.inlet.port.CatalogTable;
import dev.inlet.table.InletOptions;
import dev.inlet.table.TableName;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "load",
        description = {
            "Load files into a table, and wait until their rows are readable.",
            "Each file loads whole or not at all, in the order given. A table that does not exist is created.",
            "CSV, TSV, JSON, JSON Lines, Parquet and Arrow are recognised; plain, gzip or zstd."
        },
        footer = {
            "%nExamples:",
            "  inlet load shop.orders orders.csv",
            "  inlet load shop.orders exports/ s3://partner/orders/2026/",
            "  inlet load shop.orders export.csv --option inlet.csv.decimal=, --dry-run"
        })
final class LoadCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "TABLE", description = "database.table")
    String table = "";

    @Parameters(index = "1..*", arity = "1..*", paramLabel = "FILE", description = "Files, folders or s3:// prefixes.")
    List<String> arguments = new ArrayList<>();

    @Option(
            names = "--option",
            paramLabel = "K=V",
            description = "A table option for this load, and for a table that it creates. Repeatable.")
    List<String> settings = new ArrayList<>();

    @Option(names = "--force", description = "Load a file even if its key had the same content last time.")
    boolean force;

    @Option(names = "--dry-run", description = "Show types, changes to the table and errors, and write nothing.")
    boolean dryRun;

    @Option(names = "--no-wait", description = "Only queue the files.")
    boolean noWait;

    @Override
    int run(Call call) {
        TableName name = TableName.parse(table);
        Map<String, String> options = options(call);
        try (Progress progress = new Progress(call.console());
                Place place = call.open(new Attention() {
                    @Override
                    public void read(TableName of, long bytes) {
                        progress.advance(bytes);
                    }
                })) {
            List<SourceFile> given = files(call, place);
            Optional<CatalogTable> existing = place.catalog().find(name);
            existing.ifPresent(found -> noteIdleOptions(call, found, options));
            Optional<PayloadsBeside> beside =
                    existing.flatMap(found -> PayloadsBeside.of(place.reach(), found, options));
            Attachments payloads = new Attachments(given, beside);
            List<SourceFile> files =
                    given.stream().filter(file -> !payloads.isPayload(file)).toList();
            if (dryRun) {
                return new DryRun(call, place, name, options, force).of(files, beside, progress);
            }
            if (files.isEmpty()) {
                return Exit.DONE;
            }
            progress.begin("Copying " + LoadReport.count(files.size(), "file"), size(files) + payloads.bytes());
            List<Load> loads = place.engine()
                    .submit(
                            name,
                            files.stream()
                                    .map(file -> file.submission(options, force, progress::advance)
                                            .with(payloads.of(file, progress::advance)))
                                    .toList());
            progress.begin("Loading " + name, bytesToRead(loads, existing.isEmpty()));
            int exit = new Waiting(call, place, name).report(loads, !noWait);
            boolean readable = noWait
                    || existing.or(() -> place.catalog().find(name)).stream()
                            .allMatch(new Compactions(call, place)::untilRowsShow);
            return readable ? exit : Exit.FAULT;
        }
    }

    private List<SourceFile> files(Call call, Place place) {
        List<SourceFile> files = new ArrayList<>();
        for (String argument : arguments) {
            List<SourceFile> found = new Sources(call, place).of(argument);
            if (found.isEmpty()) {
                call.console().note(argument + " holds no file to load. Names that start with _ or . are ignored.");
            }
            files.addAll(found);
        }
        return files;
    }

    private Map<String, String> options(Call call) {
        Map<String, String> options = new LinkedHashMap<>();
        for (String setting : settings) {
            String[] pair = setting.split("=", 2);
            if (pair.length < 2 || pair[0].isBlank()) {
                throw new WrongUsage(
                        "--option takes KEY=VALUE, such as inlet.on-error=skip-rows, not " + setting + ".");
            }
            OptionRules.check(pair[0], pair[1]);
            OptionRules.doubt(pair[0]).ifPresent(call.console()::note);
            options.put(pair[0], pair[1]);
        }
        return options;
    }

    private static void noteIdleOptions(Call call, CatalogTable table, Map<String, String> options) {
        Map<String, String> inlets = InletOptions.of(options).values();
        Map<String, String> stored = new LinkedHashMap<>(table.paimon().options());
        stored.put("primary-key", String.join(",", table.paimon().primaryKeys()));
        stored.put("partition", String.join(",", table.paimon().partitionKeys()));
        options.forEach((key, value) -> {
            if (!inlets.containsKey(key) && !value.equals(stored.get(key))) {
                call.console()
                        .note(table.name() + " exists, so the option " + key + " has no effect. inlet table apply"
                                + " changes a table's options.");
            }
        });
    }

    private static long size(List<SourceFile> files) {
        return files.stream().mapToLong(SourceFile::size).sum();
    }

    /** The file that creates a table is read twice: for its types, and for its rows. */
    private static long bytesToRead(List<Load> loads, boolean createsTable) {
        List<Long> sizes = loads.stream()
                .filter(load -> load.state().isPending())
                .map(load -> load.source().size())
                .toList();
        return sizes.stream().mapToLong(Long::longValue).sum() + (createsTable && !sizes.isEmpty() ? sizes.get(0) : 0);
    }
}
