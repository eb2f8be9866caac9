package dev.inlet.iceberg;

import dev.inlet.port.CatalogTable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.types.DataField;

/** Which tables, and which of their columns, Iceberg readers can be shown. */
public final class IcebergRules {
    private IcebergRules() {}

    public static boolean isWanted(CatalogTable table) {
        return table.options().showsIceberg();
    }

    /** Why they would read this table wrongly, and what to do about it. */
    public static Optional<String> refusal(CatalogTable table) {
        Map<String, String> options = table.paimon().options();
        CoreOptions core = CoreOptions.fromMap(options);
        String reason = null;
        if (core.deletionVectorsEnabled()) {
            reason = "they would not see its deletion vectors, and so read rows that are gone";
        } else if (core.dataEvolutionEnabled()) {
            reason = "with data-evolution.enabled, a row may lie in several files";
        } else if (Stream.concat(Stream.of(core.fileFormatString()), core.fileFormatPerLevel().values().stream())
                .anyMatch(format -> !format.equals("parquet"))) {
            reason = "they find Paimon's columns only in Parquet files";
        } else if (!options.getOrDefault("metadata.iceberg.storage", "disabled").equalsIgnoreCase("disabled")) {
            reason = "with metadata.iceberg.storage, Paimon writes such metadata itself";
        }
        return Optional.ofNullable(reason)
                .map(why -> "inlet cannot show " + table.name() + " to Iceberg readers: " + why
                        + ". Remove that setting, or inlet.iceberg.");
    }

    /** Names the columns that the metadata lacks, if there are any. It reads the metadata. */
    public static Optional<String> omissions(CatalogTable table) {
        Schema shown = new MetadataFolder(table)
                .latest()
                .filter(version -> Origin.of(version.metadata()).stream()
                        .anyMatch(origin -> origin.schemaId() == table.schemaId()))
                .map(version -> version.metadata().schema())
                .orElseGet(() -> IcebergTypes.schema(table.paimon().rowType(), List.of()));
        List<String> missing = table.paimon().rowType().getFields().stream()
                .filter(column -> shown.findField(column.id()) == null)
                .map(DataField::name)
                .toList();
        return missing.isEmpty()
                ? Optional.empty()
                : Optional.of("Iceberg readers of " + table.name() + " do not see " + String.join(", ", missing)
                        + ": Iceberg has no such type, or cannot read it from the files that have an earlier one.");
    }

    /** Where path-based readers find the table. */
    public static String locationOf(CatalogTable table) {
        return new MetadataFolder(table).tableLocation();
    }
}
