package dev.inlet.cli;

import dev.inlet.connect.Connection;
import dev.inlet.connect.Lake;
import dev.inlet.connect.QueryEngine;
import dev.inlet.define.Tables;
import dev.inlet.table.TableName;
import java.util.Arrays;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "connect",
        description = {
            "Print the settings with which another engine queries a table.",
            "Secrets are never printed. Fill in whatever stands between < and >."
        },
        footer = {"%nExample:", "  inlet table connect shop.orders --engine flink"})
final class ConnectCommand extends Subcommand {
    @Parameters(paramLabel = "TABLE", description = "database.table")
    String table = "";

    @Option(
            names = "--engine",
            paramLabel = "ENGINE",
            required = true,
            description = "flink, spark, trino, doris, starrocks, duckdb or athena.")
    String engine = "";

    @Override
    int run(Call call) {
        TableName name = TableName.parse(table);
        QueryEngine chosen = Arrays.stream(QueryEngine.values())
                .filter(known -> known.toString().equalsIgnoreCase(engine))
                .findAny()
                .orElseThrow(() -> new WrongUsage(
                        "--engine cannot be \"" + engine + "\". Choose one of " + List.of(QueryEngine.values()) + "."));
        try (Place place = call.open()) {
            Connection connection = chosen.connect(new Lake(
                    new Tables(place.catalog()).require(name),
                    call.catalogOptions(),
                    call.surroundings().environment()));
            if (call.json()) {
                call.listing("table", "engine", "notes", "settings", "query")
                        .print(List.of(
                                name,
                                chosen.toString(),
                                connection.notes(),
                                connection.settings(),
                                connection.query()));
            } else {
                chosen.lines(connection).forEach(call.console()::line);
            }
        }
        return Exit.DONE;
    }
}
