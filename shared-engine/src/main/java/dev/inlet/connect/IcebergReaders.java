package dev.inlet.connect;

import dev.inlet.iceberg.IcebergRules;
import dev.inlet.port.CatalogTable;
import dev.inlet.table.InletOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The engines that read a table through its Iceberg metadata. */
final class IcebergReaders {
    private IcebergReaders() {}

    static Connection duckDb(Lake lake) {
        List<String> settings = new ArrayList<>(List.of("INSTALL iceberg;", "LOAD iceberg;"));
        if (lake.isInS3()) {
            String region = lake.region().startsWith("<") ? "" : ", REGION " + Sql.standardText(lake.region());
            String endpoint = lake.endpoint()
                    .map(url -> ", ENDPOINT " + Sql.standardText(url.replaceAll("^https?://|/$", ""))
                            + ", URL_STYLE 'path', USE_SSL " + !url.startsWith("http:"))
                    .orElse("");
            settings.add(
                    "CREATE OR REPLACE SECRET inlet (TYPE s3, PROVIDER credential_chain" + region + endpoint + ");");
        }
        String folder = lake.isLocal() ? lake.location().substring("file:".length()) : lake.location();
        return new Connection(
                notes(lake.table(), IcebergRules.isWanted(lake.table()), "files"),
                settings,
                Sql.firstRows("iceberg_scan(" + Sql.standardText(folder) + ")"));
    }

    static Connection athena(Lake lake) {
        List<String> notes = new ArrayList<>(List.of(
                lake.isInS3()
                        ? "Use the data source AwsDataCatalog in " + lake.region() + ", with a role that may read "
                                + lake.location() + "/."
                        : "Athena reads only S3, and this table is at " + lake.location() + ". Load it on a stack."));
        notes.addAll(notes(lake.table(), lake.table().options().is(InletOption.ICEBERG, "glue"), "glue"));
        return new Connection(
                notes,
                List.of(),
                Sql.firstRows(Sql.name(lake.table().name(), '"').toLowerCase(Locale.ROOT)));
    }

    private static List<String> notes(CatalogTable table, boolean ready, String mode) {
        List<String> notes = new ArrayList<>();
        if (!ready) {
            notes.add("This does not work yet: first give " + table.name() + " the option inlet.iceberg: " + mode
                    + ", with inlet table apply.");
        }
        IcebergRules.refusal(table).or(() -> IcebergRules.omissions(table)).ifPresent(notes::add);
        if (!table.paimon().primaryKeys().isEmpty()) {
            notes.add("Iceberg readers see a primary-key table as its last full compaction left it.");
        }
        return notes;
    }
}
