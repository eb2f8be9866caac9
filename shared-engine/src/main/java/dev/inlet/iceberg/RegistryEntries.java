package dev.inlet.iceberg;

import dev.inlet.port.IcebergRegistry.Column;
import dev.inlet.port.IcebergRegistry.Entry;
import java.util.stream.Collectors;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.types.Type;

/** Describes a version to the registry. Its columns are for browsing: engines take theirs from the metadata file. */
final class RegistryEntries {
    private RegistryEntries() {}

    static Entry of(MetadataFolder folder, MetadataFolder.Version version) {
        TableMetadata metadata = version.metadata();
        return new Entry(
                metadata.location(),
                metadata.uuid(),
                version.number(),
                folder.locationOf(version.number()),
                metadata.schema().columns().stream()
                        .map(column -> new Column(column.name(), hiveType(column.type())))
                        .toList());
    }

    private static String hiveType(Type type) {
        return switch (type.typeId()) {
            case LONG -> "bigint";
            case TIME -> "string";
            case TIMESTAMP -> "timestamp";
            case LIST -> "array<" + hiveType(type.asListType().elementType()) + ">";
            case MAP ->
                "map<" + hiveType(type.asMapType().keyType()) + ","
                        + hiveType(type.asMapType().valueType()) + ">";
            case STRUCT ->
                type.asStructType().fields().stream()
                        .map(field -> field.name() + ":" + hiveType(field.type()))
                        .collect(Collectors.joining(",", "struct<", ">"));
            default -> type.toString().replace(" ", "");
        };
    }
}
