package dev.inlet.flink;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Flink on one warehouse, which is its current catalog until the next of these is made. A test class that has {@code
 * @UsesFlink} gets the JVM as a parameter.
 */
public final class Flink {
    private final FlinkJvm jvm;
    private final String catalog;
    private final String creation;

    public Flink(FlinkJvm jvm, Path warehouse) throws IOException {
        this(jvm, Map.of("warehouse", "file:" + warehouse));
    }

    /** On the catalog that Paimon's options describe. */
    public Flink(FlinkJvm jvm, Map<String, String> options) throws IOException {
        this.jvm = jvm;
        catalog = jvm.newCatalog();
        creation = options.entrySet().stream()
                .map(option ->
                        ", '" + option.getKey() + "' = '" + option.getValue().replace("'", "''") + "'")
                .collect(Collectors.joining(
                        "", "CREATE CATALOG " + catalog + " WITH ('type' = 'paimon', 'cache-enabled' = 'false'", ")"));
        sql(creation);
        sql("USE CATALOG " + catalog);
    }

    /** Runs a statement to its end, and returns its rows with each value as Flink's Java class prints it. */
    public List<List<String>> sql(String statement) throws IOException {
        return jvm.ask(statement);
    }

    /** Starts a query in streaming mode. One runs at a time. */
    public Following follow(String query) throws IOException {
        jvm.ask(Map.of("follow", List.of(creation, "USE CATALOG " + catalog, query)));
        return new Following();
    }

    /** A query that runs until it is closed. */
    public final class Following implements AutoCloseable {
        /** Waits for so many more changes, and gives each as its kind and values with commas between them. */
        public List<String> take(int changes) throws IOException {
            return jvm.ask(Map.of("take", changes)).stream()
                    .map(row -> String.join(",", row))
                    .toList();
        }

        @Override
        public void close() throws IOException {
            jvm.ask(Map.of("stop", true));
        }
    }
}
