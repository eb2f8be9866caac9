package dev.inlet.connect;

import dev.inlet.iceberg.IcebergRules;
import dev.inlet.port.CatalogTable;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a table is, as far as another engine may be told. */
public final class Lake {
    /** Any other option may hold a secret, so only its name is shown. */
    private static final Set<String> PUBLIC = Set.of(
            "metastore",
            "uri",
            "warehouse",
            "prefix",
            "catalog-key",
            "lock.enabled",
            "lock.type",
            "case-sensitive",
            "token.provider",
            "jdbc.user",
            "hive-conf-dir",
            "hadoop-conf-dir",
            "dlf.region",
            "s3.endpoint",
            "s3.region",
            "s3.path.style.access");

    private static final Pattern USER_INFO = Pattern.compile("(//|:thin:).*@");
    private static final Pattern PARAMETERS = Pattern.compile("([?;(]).*");

    private final CatalogTable table;
    private final Map<String, String> options = new LinkedHashMap<>();
    private final Map<String, String> environment;

    /** Takes the catalog options as the user wrote them, and the environment for AWS's region and endpoint. */
    public Lake(CatalogTable table, Map<String, String> catalogOptions, Map<String, String> environment) {
        this.table = table;
        this.environment = environment;
        options.put("warehouse", folderOfDatabases());
        new TreeMap<>(catalogOptions).forEach((key, value) -> {
            if (!key.startsWith("table-default.") && !key.startsWith("inlet.")) {
                options.put(key, PUBLIC.contains(key) && !value.contains("${") ? withoutLogin(value) : blank(key));
            }
        });
    }

    /** What stands for a value that the user must fill in. */
    static String blank(String what) {
        return "<" + what + ">";
    }

    private static String withoutLogin(String address) {
        String anonymous = USER_INFO.matcher(address).replaceFirst("$1" + blank("login") + "@");
        // An @ may also stand in a parameter, and then the cut above has taken the mark that starts them.
        int at = address.lastIndexOf('@');
        boolean tangled =
                at >= 0 && PARAMETERS.matcher(address.substring(0, at)).find();
        return tangled ? blank("address") : PARAMETERS.matcher(anonymous).replaceFirst("$1" + blank("parameters"));
    }

    CatalogTable table() {
        return table;
    }

    String location() {
        return IcebergRules.locationOf(table);
    }

    String metastore() {
        return options.getOrDefault("metastore", "filesystem");
    }

    String warehouse() {
        return option("warehouse");
    }

    /** The folder two above the table's, which reads as a filesystem catalog whoever keeps the table. */
    String folderOfDatabases() {
        String database = location().substring(0, location().lastIndexOf('/'));
        return database.substring(0, database.lastIndexOf('/'));
    }

    String option(String key) {
        return options.getOrDefault(key, blank(key));
    }

    /** For engines that take Paimon's own catalog options. */
    Map<String, String> paimonOptions() {
        Map<String, String> all = new LinkedHashMap<>(options);
        endpoint().ifPresent(endpoint -> {
            all.put("s3.endpoint", endpoint);
            all.putIfAbsent("s3.path.style.access", "true");
        });
        return all;
    }

    boolean isInS3() {
        return location().startsWith("s3");
    }

    boolean isLocal() {
        return location().startsWith("file:");
    }

    String region() {
        return first(options.get("s3.region"), environment.get("AWS_REGION"), environment.get("AWS_DEFAULT_REGION"))
                .orElse(blank("region"));
    }

    /** Where S3 is, if that is not at AWS. */
    Optional<String> endpoint() {
        return first(options.get("s3.endpoint"), environment.get("AWS_ENDPOINT_URL"))
                .filter(endpoint -> isInS3())
                .map(Lake::withoutLogin);
    }

    private static Optional<String> first(@Nullable String... values) {
        return Stream.of(values)
                .filter(value -> value != null && !value.isBlank())
                .findFirst();
    }
}
