package dev.inlet.cli;

import dev.inlet.mode.Assignment;
import java.util.List;
import java.util.Locale;

/** Reads {@code COLUMN=VALUE} arguments. As in SQL, {@code null} is null, and text may stand in single quotes. */
final class Assignments {
    private Assignments() {}

    /** Takes the names that an unquoted value must not be, lest it be meant as that column. */
    static List<Assignment> parse(String flag, List<String> arguments, List<String> columns) {
        List<Assignment> all = arguments.stream()
                .map(argument -> parse(flag, argument, columns))
                .toList();
        if (Assignment.characters(all) > Assignment.MAX_CHARACTERS) {
            throw new WrongUsage(
                    String.format(Locale.ROOT, "%s takes %,d characters at most.", flag, Assignment.MAX_CHARACTERS));
        }
        return all;
    }

    private static Assignment parse(String flag, String argument, List<String> columns) {
        String[] pair = argument.split("=", 2);
        if (pair.length < 2 || pair[0].isBlank()) {
            throw new WrongUsage(flag + " takes COLUMN=VALUE, such as day=2026-01-31, not " + argument + ".");
        }
        String column = pair[0].strip();
        String value = pair[1].strip();
        if (value.startsWith("'")) {
            String inner = value.length() > 1 && value.endsWith("'") ? value.substring(1, value.length() - 1) : "'";
            if (inner.replace("''", "").contains("'")) {
                throw new WrongUsage(flag + " " + argument
                        + " is not one value in quotes. Write a quote inside it twice, and give each column its own "
                        + flag + ".");
            }
            return new Assignment(column, inner.replace("''", "'"));
        }
        if (columns.contains(value)) {
            throw new WrongUsage(flag + " takes values, and " + value + " is a column. If it means the text, write "
                    + flag + " \"" + column + "='" + value + "'\".");
        }
        return new Assignment(column, value.equalsIgnoreCase("null") ? null : value);
    }
}
