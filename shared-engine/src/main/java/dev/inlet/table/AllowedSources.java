package dev.inlet.table;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Where a table's owner lets its paths, descriptors and views lead, besides its staging folder. */
public record AllowedSources(List<BlobAddress> folders, List<TableName> tables) {
    /** Takes the table's own options, never a load's. Throws {@link InvalidTable} for an entry that is neither kind. */
    public static AllowedSources of(Map<String, String> options) {
        List<BlobAddress> folders = new ArrayList<>();
        List<TableName> tables = new ArrayList<>();
        String key = InletOption.BLOB_SOURCES.key();
        for (String entry : BlobColumns.listed(options.get(key))) {
            if (entry.contains("/")) {
                folders.add(BlobAddress.parse(entry)
                        .filter(folder -> folder.root().matches("file:/|s3://[a-zA-Z0-9._-]+/"))
                        .orElseThrow(() -> new InvalidTable(key + " cannot hold \"" + entry
                                + "\". List prefixes such as s3://bucket/media/, folders such as /srv/media/, and"
                                + " tables such as shop.photos.")));
            } else {
                tables.add(table(key, entry));
            }
        }
        String source = options.get(BlobColumns.SOURCE_TABLE);
        if (source != null) {
            // A branch's payloads lie in its table's folder.
            tables.add(table(BlobColumns.SOURCE_TABLE, source.replaceFirst("\\$branch_.+", "")));
        }
        return new AllowedSources(List.copyOf(folders), List.copyOf(tables));
    }

    private static TableName table(String option, String name) {
        try {
            return TableName.parse(name);
        } catch (InvalidTable invalid) {
            throw new InvalidTable("In " + option + ": " + invalid.getMessage());
        }
    }
}
