package dev.inlet.command;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Tests that define the table {@code a.t} and load files into it. In the text of a file, ' stands for ". */
abstract class OnOneTable {
    Shell shell;
    private int files;

    @BeforeEach
    void openShell(@TempDir Path directory) {
        shell = new Shell(directory);
    }

    /** Takes columns as {@code id INT; note STRING}, and further lines of the table file. */
    Outcome define(String columns, String... rest) {
        String listed = Arrays.stream(columns.split("; "))
                .map(column -> column.split(" ", 2))
                .map(parts -> "{name: " + parts[0] + ", type: " + parts[1] + "}")
                .collect(Collectors.joining(", "));
        return shell.apply("table: a.t\ncolumns: [" + listed + "]\n" + String.join("\n", rest));
    }

    /** Creates it with {@code id INT} as its key, before the columns given. */
    void keyed(String columns, String options) {
        define("id INT; " + columns, "primary-key: [id]", "options: {bucket: 1, " + options + "}")
                .exits(0);
    }

    String file(String... lines) {
        return shell.write("file" + files++, String.join("\n", lines).replace('\'', '"') + "\n");
    }

    /** Returns the load's line of the report. */
    JsonNode load(String... lines) {
        return shell.ok("load", "a.t", file(lines), "--json").json().get(0);
    }

    /** Returns where and why the load failed, as {@code line column: message}. */
    String refusal(String... lines) {
        JsonNode error = shell.run("load", "a.t", file(lines), "--json")
                .exits(1)
                .json()
                .get(0)
                .get("error");
        return error.get("line").asText() + " " + error.get("column").asText() + ": "
                + error.get("message").asText();
    }

    List<String> rows() {
        return shell.rows("a.t");
    }
}
