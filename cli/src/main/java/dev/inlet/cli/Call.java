package dev.inlet.cli;

import dev.inlet.cli.print.Console;
import dev.inlet.cli.print.RowPrinter;
import dev.inlet.host.CatalogOptions;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a subcommand is given: the global options and the surroundings, put to use. */
record Call(GlobalOptions options, Surroundings surroundings) {
    Console console() {
        return surroundings.console();
    }

    boolean json() {
        return options.json;
    }

    /** Prints a listing as JSON lines or as a table, whichever was asked for. */
    RowPrinter listing(String... columns) {
        return json()
                ? RowPrinter.jsonLines(console(), List.of(columns))
                : RowPrinter.table(console(), List.of(columns), "");
    }

    Path path(String written) {
        try {
            return surroundings.directory().resolve(written);
        } catch (InvalidPathException e) {
            throw new WrongUsage("\"" + written + "\" cannot be a path here: " + e.getReason() + ".");
        }
    }

    Failures failures() {
        return new Failures(console(), options.verbose);
    }

    Place open() {
        return open(Attention.NONE);
    }

    /** Opens the place that the flags choose, or else the environment. */
    Place open(Attention attention) {
        boolean byFlag = options.home != null || options.stack != null;
        Optional<String> folder = byFlag ? Optional.ofNullable(options.home) : surroundings.variable("INLET_HOME");
        Optional<String> stack = byFlag ? Optional.ofNullable(options.stack) : surroundings.variable("INLET_STACK");
        if (folder.isPresent() && stack.isPresent()) {
            throw new WrongUsage(
                    byFlag
                            ? "Give --home or --stack, not both."
                            : "Both INLET_HOME and INLET_STACK are set. Unset one, or give --home or --stack.");
        }
        if (stack.isPresent()) {
            return new DeployedStack(stack.get(), surroundings.environment(), catalogOptions(), attention);
        }
        String home = folder.orElse("inlet-data");
        if (home.isEmpty()) {
            throw new WrongUsage("--home is empty. Give it a folder.");
        }
        return new LocalHome(path(home), surroundings.environment(), catalogOptions(), attention);
    }

    Map<String, String> catalogOptions() {
        return CatalogOptions.parse(
                        surroundings.variable(CatalogOptions.VARIABLE).orElse(""))
                .orElseThrow(() -> new WrongUsage(CatalogOptions.VARIABLE + CatalogOptions.RULE));
    }
}
