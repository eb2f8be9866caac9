package dev.inlet.aws;

import dev.inlet.port.IcebergRegistry;
import dev.inlet.port.Outage;
import dev.inlet.table.InvalidTable;
import dev.inlet.table.TableName;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.glue.GlueClient;
import software.amazon.awssdk.services.glue.model.AlreadyExistsException;
import software.amazon.awssdk.services.glue.model.ConcurrentModificationException;
import software.amazon.awssdk.services.glue.model.EntityNotFoundException;
import software.amazon.awssdk.services.glue.model.Table;
import software.amazon.awssdk.services.glue.model.TableInput;

/** The Glue Data Catalog of the account and region. Glue's names are in lower case. */
public final class GlueRegistry implements IcebergRegistry {
    private static final String UUID = "inlet.table-uuid";
    private static final String VERSION = "inlet.metadata-version";

    private final Map<String, String> environment;
    private @Nullable Connection connection;

    private record Connection(GlueClient glue, Retries retries) {}

    /** It connects at its first use, so that a process whose tables do not use Glue pays nothing for it. */
    public GlueRegistry(Map<String, String> environment) {
        this.environment = environment;
    }

    @Override
    public void register(TableName name, Entry entry) {
        if (!canHold(entry.location())) {
            throw new InvalidTable(
                    name + " is not in Glue, whose engines read only tables in S3. Set inlet.iceberg to" + " files.");
        }
        Connection aws = connection();
        String what = "register " + name + " in Glue (a stack may do so in its GlueDatabases)";
        for (int tries = 1; !aws.retries().call(what, () -> tryToRegister(aws.glue(), name, entry)); tries++) {
            if (!aws.retries().pauseAfter(tries)) {
                throw new Outage("Cannot register " + name + " in Glue: others keep changing it.", null);
            }
        }
    }

    @Override
    public void unregister(TableName name, String location) {
        if (canHold(location)) {
            Connection aws = connection();
            aws.retries().call("remove " + name + " from Glue", () -> find(aws.glue(), name)
                    .filter(table -> isOurs(table, location))
                    .map(table -> aws.glue().deleteTable(request -> request.databaseName(databaseOf(name))
                            .name(table.name()))));
        }
    }

    /** A table file that is tried out in a local home must not take the name that the real table will need. */
    private boolean canHold(String location) {
        return location.startsWith("s3://")
                || !environment.getOrDefault("AWS_ENDPOINT_URL", "").isBlank();
    }

    private synchronized Connection connection() {
        if (connection == null) {
            Aws aws = new Aws(environment);
            connection = new Connection(aws.client(GlueClient.builder()), aws.retries());
        }
        return connection;
    }

    /** False if it must look again. */
    private static boolean tryToRegister(GlueClient glue, TableName name, Entry entry) {
        try {
            Optional<Table> found = find(glue, name);
            if (found.isEmpty()) {
                return create(glue, name, entry);
            }
            Table table = found.get();
            if (!isOurs(table, entry.location())) {
                throw new InvalidTable("Glue has a table " + databaseOf(name) + "." + table.name() + " that is not"
                        + " inlet's for " + entry.location() + ". Delete or rename it there, or set inlet.iceberg to"
                        + " files.");
            }
            if (!entry.uuid().equals(table.parameters().get(UUID))
                    || Long.parseLong(table.parameters().getOrDefault(VERSION, "0")) < entry.version()) {
                glue.updateTable(request -> request.databaseName(databaseOf(name))
                        .tableInput(inputOf(name, entry, table.parameters()))
                        .versionId(table.versionId())
                        .skipArchive(true));
            }
            return true;
        } catch (AlreadyExistsException | ConcurrentModificationException rival) {
            return false;
        }
    }

    private static boolean create(GlueClient glue, TableName name, Entry entry) {
        try {
            glue.createTable(
                    request -> request.databaseName(databaseOf(name)).tableInput(inputOf(name, entry, Map.of())));
            return true;
        } catch (EntityNotFoundException noDatabase) {
            glue.createDatabase(request -> request.databaseInput(database -> database.name(databaseOf(name))));
            return false;
        }
    }

    private static Optional<Table> find(GlueClient glue, TableName name) {
        try {
            return Optional.of(glue.getTable(
                            request -> request.databaseName(databaseOf(name)).name(tableOf(name)))
                    .table());
        } catch (EntityNotFoundException none) {
            return Optional.empty();
        }
    }

    private static boolean isOurs(Table table, String location) {
        return table.parameters().containsKey(UUID)
                && table.storageDescriptor() != null
                && location.equals(table.storageDescriptor().location());
    }

    private static TableInput inputOf(TableName name, Entry entry, Map<String, String> before) {
        Map<String, String> parameters = new HashMap<>(before);
        parameters.put("table_type", "ICEBERG");
        parameters.put("metadata_location", entry.metadataFile());
        parameters.put(UUID, entry.uuid());
        parameters.put(VERSION, Long.toString(entry.version()));
        return TableInput.builder()
                .name(tableOf(name))
                .tableType("EXTERNAL_TABLE")
                .parameters(parameters)
                .storageDescriptor(storage -> storage.location(entry.location())
                        .columns(entry.columns().stream()
                                .map(column -> software.amazon.awssdk.services.glue.model.Column.builder()
                                        .name(column.name())
                                        .type(column.type())
                                        .build())
                                .toList()))
                .build();
    }

    private static String databaseOf(TableName name) {
        return name.database().toLowerCase(Locale.ROOT);
    }

    private static String tableOf(TableName name) {
        return name.table().toLowerCase(Locale.ROOT);
    }
}
