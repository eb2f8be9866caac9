package dev.inlet.connect;

import dev.inlet.table.TableName;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** The engines that read Paimon's own format. Each gets a catalog named {@code inlet}. */
final class PaimonReaders {
    private PaimonReaders() {}

    static Connection flink(Lake lake) {
        Map<String, String> options = new LinkedHashMap<>(Map.of("type", "paimon"));
        options.putAll(lake.paimonOptions());
        return new Connection(
                notes(lake, "Flink needs " + jars("paimon-flink", lake) + " and Hadoop's classes in its lib folder."),
                List.of(
                        statement("CREATE CATALOG inlet WITH", options, Sql::standardText),
                        "SET 'execution.runtime-mode' = 'batch';"),
                query(lake, '`'));
    }

    static Connection spark(Lake lake) {
        List<String> settings = new ArrayList<>(List.of(
                "spark.sql.extensions=org.apache.paimon.spark.extensions.PaimonSparkSessionExtensions",
                "spark.sql.catalog.inlet=org.apache.paimon.spark.SparkCatalog"));
        lake.paimonOptions().forEach((key, value) -> settings.add("spark.sql.catalog.inlet." + key + "=" + value));
        return new Connection(
                notes(lake, "Spark needs " + jars("paimon-spark", lake) + " in its jars folder."),
                List.of(settings.stream()
                        .map(setting -> " \\\n  --conf '" + setting.replace("'", "'\\''") + "'")
                        .collect(Collectors.joining("", "spark-sql", ""))),
                query(lake, '`'));
    }

    static Connection trino(Lake lake) {
        Map<String, String> options = new LinkedHashMap<>(Map.of("connector.name", "paimon"));
        options.putAll(lake.paimonOptions());
        // Trino reads the files itself, by settings of its own.
        options.keySet().removeIf(key -> key.startsWith("s3."));
        if (lake.isInS3()) {
            options.put("fs.native-s3.enabled", "true");
            options.put("s3.region", lake.region());
            lake.endpoint().ifPresent(endpoint -> {
                options.put("s3.endpoint", endpoint);
                options.put("s3.path-style-access", "true");
            });
        }
        return new Connection(
                notes(lake, "Trino needs the paimon-trino plugin. Save this as etc/catalog/inlet.properties."),
                options.entrySet().stream()
                        .map(option -> option.getKey() + "=" + option.getValue().replace("\\", "\\\\"))
                        .toList(),
                query(lake, '"'));
    }

    static Connection doris(Lake lake) {
        Map<String, String> options = hiveOrFolder(lake, "hms", "warehouse");
        if (lake.isInS3()) {
            options.put("s3.region", lake.region());
            options.put("s3.endpoint", lake.endpoint().orElse("s3." + lake.region() + ".amazonaws.com"));
            options.put("s3.access_key", Lake.blank("access key"));
            options.put("s3.secret_key", Lake.blank("secret key"));
            lake.endpoint().ifPresent(endpoint -> options.put("use_path_style", "true"));
        }
        return new Connection(
                folderNotes(lake, "Doris 3.1 or later."),
                List.of(statement("CREATE CATALOG inlet PROPERTIES", options, Sql::mySqlText)),
                query(lake, '`'));
    }

    static Connection starRocks(Lake lake) {
        Map<String, String> options = hiveOrFolder(lake, "hive", "paimon.catalog.warehouse");
        if (lake.endpoint().isPresent()) {
            options.put("aws.s3.endpoint", lake.endpoint().get());
            options.put(
                    "aws.s3.enable_ssl", String.valueOf(!lake.endpoint().get().startsWith("http:")));
            options.put("aws.s3.enable_path_style_access", "true");
            options.put("aws.s3.access_key", Lake.blank("access key"));
            options.put("aws.s3.secret_key", Lake.blank("secret key"));
        } else if (lake.isInS3()) {
            options.put("aws.s3.use_instance_profile", "true");
            options.put("aws.s3.region", lake.region());
        }
        return new Connection(
                folderNotes(lake, "StarRocks 3.2.6 or later."),
                List.of(statement("CREATE EXTERNAL CATALOG inlet PROPERTIES", options, Sql::mySqlText)),
                query(lake, '`'));
    }

    /** Doris and StarRocks document these two kinds of catalog. The tables of any other they read by their folders. */
    private static Map<String, String> hiveOrFolder(Lake lake, String hiveType, String warehouseKey) {
        boolean hive = lake.metastore().equals("hive");
        Map<String, String> options = new LinkedHashMap<>(Map.of("type", "paimon"));
        options.put("paimon.catalog.type", hive ? hiveType : "filesystem");
        options.put(warehouseKey, hive ? lake.warehouse() : lake.folderOfDatabases());
        if (hive) {
            options.put("hive.metastore.uris", lake.option("uri"));
        }
        return options;
    }

    private static List<String> folderNotes(Lake lake, String version) {
        List<String> notes = new ArrayList<>(notes(lake, "For " + version));
        if (!List.of("filesystem", "hive").contains(lake.metastore())) {
            TableName name = lake.table().name();
            notes.add("This bypasses the " + lake.metastore() + " catalog, and finds the table only if its folder, "
                    + lake.location() + ", ends in " + name.database() + ".db/" + name.table() + ".");
        }
        return notes;
    }

    private static List<String> notes(Lake lake, String first) {
        return lake.isLocal()
                ? List.of(first, "The warehouse is a local folder, so every node must have it at the same path.")
                : List.of(first);
    }

    private static String jars(String connector, Lake lake) {
        return connector
                + (lake.isInS3() ? ", paimon-s3" : "")
                + switch (lake.metastore()) {
                    case "hive" -> ", a Hive client";
                    case "jdbc" -> ", the database's JDBC driver";
                    default -> "";
                };
    }

    private static String statement(String start, Map<String, String> options, UnaryOperator<String> text) {
        return options.entrySet().stream()
                .map(option -> "  " + text.apply(option.getKey()) + " = " + text.apply(option.getValue()))
                .collect(Collectors.joining(",\n", start + " (\n", "\n);"));
    }

    private static String query(Lake lake, char quote) {
        return Sql.firstRows("inlet." + Sql.name(lake.table().name(), quote));
    }
}
