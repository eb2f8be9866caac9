package dev.inlet.flink.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.types.Row;
import org.apache.flink.util.CloseableIterator;
import org.apache.flink.util.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Runs Flink SQL until its input ends. Each line of input is a request in JSON, and gets one line of output: {@code
 * {"rows": [[…], …]}} with every value as text, or {@code {"error": …}}.
 *
 * <ul>
 *   <li>A string is a statement, which runs to its end in batch mode.
 *   <li>{@code {"follow": […]}} runs statements in streaming mode, and leaves the last one running.
 *   <li>{@code {"take": n}} waits for its next rows, and gives each with its kind in front.
 *   <li>{@code {"stop": true}} cancels it.
 * </ul>
 */
public final class SqlRunner {
    private static final List<String> ADDRESSES = List.of(
            "rest.address",
            "rest.bind-address",
            "jobmanager.rpc.address",
            "jobmanager.bind-host",
            "taskmanager.host",
            "taskmanager.bind-host");

    private final TableEnvironment batch = environment("batch");
    private CloseableIterator<Row> followed = CloseableIterator.empty();

    private SqlRunner() {}

    public static void main(String[] args) throws IOException {
        PrintStream answers = new PrintStream(System.out, true, UTF_8);
        System.setOut(System.err);
        SqlRunner runner = new SqlRunner();
        ObjectMapper json = new ObjectMapper();
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            answers.println(json.writeValueAsString(runner.answer(json.readTree(line))));
        }
        System.exit(0);
    }

    private static TableEnvironment environment(String mode) {
        Configuration settings = Configuration.fromMap(
                Map.of("execution.runtime-mode", mode, "parallelism.default", "1", "table.local-time-zone", "UTC"));
        ADDRESSES.forEach(key -> settings.setString(key, "127.0.0.1"));
        return TableEnvironment.create(settings);
    }

    private Map<String, Object> answer(JsonNode request) {
        List<Object> rows = new ArrayList<>();
        try {
            if (request.isTextual()) {
                // Not closed: that cancels the job, which throws once the job has ended and its cluster with it.
                batch.executeSql(request.asText()).collect().forEachRemaining(row -> rows.add(asText(row)));
            } else if (request.has("follow")) {
                follow(request.get("follow"));
            } else if (request.has("take")) {
                while (rows.size() < request.get("take").asInt()) {
                    rows.add(asChange(followed.next()));
                }
            } else {
                followed.close();
            }
            return Map.of("rows", rows);
        } catch (Exception e) {
            return Map.of("error", ExceptionUtils.stringifyException(e));
        }
    }

    private void follow(JsonNode statements) {
        TableEnvironment streaming = environment("streaming");
        for (JsonNode statement : statements) {
            followed = streaming.executeSql(statement.asText()).collect();
        }
    }

    private static List<@Nullable String> asChange(Row row) {
        List<@Nullable String> change = asText(row);
        change.add(0, row.getKind().shortString());
        return change;
    }

    private static List<@Nullable String> asText(Row row) {
        List<@Nullable String> values = new ArrayList<>();
        for (int i = 0; i < row.getArity(); i++) {
            Object value = row.getField(i);
            values.add(value == null ? null : asText(value));
        }
        return values;
    }

    private static String asText(Object value) {
        if (value instanceof byte[] bytes) {
            return Base64.getEncoder().encodeToString(bytes);
        }
        return value instanceof Object[] array ? Arrays.deepToString(array) : value.toString();
    }
}
