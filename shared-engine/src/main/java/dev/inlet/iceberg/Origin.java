package dev.inlet.iceberg;

import dev.inlet.paimon.SnapshotMark;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.TableMetadata;

/**
 * What a version of the Iceberg metadata was made from. It is kept in that version's properties.
 *
 * @param name the table's, which is also its name in the registry
 * @param registered whether the registry may know the table
 */
record Origin(String name, String incarnation, long schemaId, SnapshotMark snapshot, boolean registered) {
    private static final String FORMAT = "inlet.format-version";
    private static final String NAME = "inlet.table";
    private static final String INCARNATION = "inlet.incarnation";
    private static final String SCHEMA = "inlet.schema-id";
    private static final String SNAPSHOT = "inlet.snapshot";
    private static final String REGISTERED = "inlet.registered";

    /** Empty if the metadata is not inlet's, or of a later format. */
    static Optional<Origin> of(TableMetadata metadata) {
        if (!metadata.property(FORMAT, "").equals("1")) {
            return Optional.empty();
        }
        String[] snapshot = metadata.property(SNAPSHOT, "").split(" ", 2);
        return Optional.of(new Origin(
                metadata.property(NAME, ""),
                metadata.property(INCARNATION, ""),
                metadata.propertyAsLong(SCHEMA, -1),
                new SnapshotMark(Long.parseLong(snapshot[0]), snapshot[1]),
                metadata.propertyAsBoolean(REGISTERED, false)));
    }

    Map<String, String> properties() {
        return Map.of(
                FORMAT,
                "1",
                NAME,
                name,
                INCARNATION,
                incarnation,
                SCHEMA,
                Long.toString(schemaId),
                SNAPSHOT,
                snapshot.id() + " " + snapshot.identity(),
                REGISTERED,
                Boolean.toString(registered));
    }
}
