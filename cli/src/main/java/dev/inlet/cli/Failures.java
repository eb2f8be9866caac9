package dev.inlet.cli;

import dev.inlet.blob.UnreadableBlob;
import dev.inlet.cli.print.Console;
import dev.inlet.ledger.NewerFormat;
import dev.inlet.maintain.Declined;
import dev.inlet.operate.CannotDo;
import dev.inlet.port.ObjectGone;
import dev.inlet.port.Outage;
import dev.inlet.read.InvalidQuery;
import dev.inlet.rows.BadInput;
import dev.inlet.stream.InvalidStream;
import dev.inlet.stream.StoppedStream;
import dev.inlet.table.InvalidTable;
import dev.inlet.table.Nearest;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns whatever ends a command into a message and an exit code. */
final class Failures {
    private final Console console;
    private final boolean verbose;

    Failures(Console console, boolean verbose) {
        this.console = console;
        this.verbose = verbose;
    }

    int report(Throwable error) {
        if (verbose) {
            StringWriter trace = new StringWriter();
            error.printStackTrace(new PrintWriter(trace));
            trace.toString().lines().forEach(line -> console.note(line.replace("\t", "    ")));
        }
        Optional<Outage> outage = Outage.behind(error);
        if (outage.isPresent()) {
            return say(outage.get().getMessage(), Exit.UNREACHABLE);
        }
        if (error instanceof ParameterException usage) {
            return reportUsage(usage);
        }
        if (error instanceof WrongUsage
                || error instanceof InvalidTable
                || error instanceof InvalidQuery
                || error instanceof InvalidStream
                || error instanceof CannotDo
                || error instanceof Declined) {
            return say(error.getMessage(), Exit.USAGE);
        }
        if (error instanceof OutOfMemoryError) {
            return say("Out of memory. Give the command more, as in INLET_JAVA_OPTS=-Xmx4g.", Exit.FAULT);
        }
        if (error instanceof UncheckedIOException
                || error instanceof StoppedStream
                || error instanceof BadInput
                || error instanceof NewerFormat
                || error instanceof ObjectGone
                || error instanceof UnreadableBlob) {
            return say(error.getMessage(), Exit.FAULT);
        }
        return say(error + (verbose ? "" : " (--verbose shows where this happened)"), Exit.FAULT);
    }

    private int reportUsage(ParameterException error) {
        CommandLine command = error.getCommandLine();
        if (error instanceof UnmatchedArgumentException unmatched
                && !unmatched.getUnmatched().isEmpty()) {
            say(unknown(command, unmatched.getUnmatched().get(0)), Exit.USAGE);
        } else {
            say(
                    String.valueOf(error.getMessage())
                            .replaceFirst("^Error: ", "")
                            .replaceFirst("is not an? (long|int)$", "is not a whole number"),
                    Exit.USAGE);
        }
        console.note("Run " + command.getCommandSpec().qualifiedName() + " --help for its usage and examples.");
        return Exit.USAGE;
    }

    private static String unknown(CommandLine command, String word) {
        if (word.startsWith("-")) {
            List<String> options = command.getCommandSpec().options().stream()
                    .flatMap(option -> Arrays.stream(option.names()))
                    .toList();
            return "Unknown option " + word + "." + Nearest.hint(word.replaceFirst("=.*", ""), options);
        }
        return command.getSubcommands().isEmpty()
                ? "Unexpected argument " + word + "."
                : "Unknown command " + word + "."
                        + Nearest.hint(word, command.getSubcommands().keySet());
    }

    private int say(@Nullable String message, int exit) {
        console.note("inlet: " + message);
        return exit;
    }
}
