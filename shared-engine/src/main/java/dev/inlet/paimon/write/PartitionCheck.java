package dev.inlet.paimon.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlet.rows.BadInput;
import dev.inlet.rows.Fault;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.partition.PartitionTimeExtractor;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.types.DataTypeFamily;
import org.apache.paimon.types.RowType;
import org.apache.paimon.utils.InternalRowPartitionComputer;
import org.apache.paimon.utils.PartitionPathUtils;
import org.apache.paimon.utils.RowDataToObjectArrayConverter;

/**
 * Refuses the partitions that a table cannot keep. Null, empty and blank values pass: they share a folder, but manifests
 * hold the typed value, and readers go by those.
 */
public final class PartitionCheck {
    /** What file systems allow, so that a warehouse can be copied to any of them. */
    static final int MAX_FOLDER_BYTES = 255;

    /** Leaves room for the table's location and a file's name in S3's keys of 1,024 bytes. */
    static final int MAX_PATH_BYTES = 600;

    private final RowType type;
    private final CoreOptions options;
    private final InternalRowPartitionComputer names;

    public PartitionCheck(FileStoreTable table) {
        type = table.schema().logicalPartitionType();
        options = table.coreOptions();
        names = table.store().pathFactory().partitionComputer();
    }

    public void require(BinaryRow partition, long line) {
        int pathBytes = 0;
        for (Map.Entry<String, String> level :
                names.generatePartValues(partition).entrySet()) {
            String column = level.getKey();
            int folderBytes = folderBytes(column, level.getValue());
            pathBytes += folderBytes + 1;
            if (folderBytes > MAX_FOLDER_BYTES) {
                throw tooLong("folder a name", folderBytes, MAX_FOLDER_BYTES, line, column);
            }
            if (pathBytes > MAX_PATH_BYTES) {
                throw tooLong("folders a path", pathBytes, MAX_PATH_BYTES, line, column);
            }
            requireOwnName(partition, column, line);
        }
        requireTime(partition, line);
    }

    BadInput tooMany(long line) {
        return BadInput.cumulative(new Fault(
                String.format(Locale.ROOT, "The rows fall in more than %,d partitions.", Partitions.MAX_PER_PART),
                "Partition the table by a column with fewer values, or split the file by partition.",
                line,
                type.getFieldNames().get(type.getFieldCount() - 1)));
    }

    private void requireOwnName(BinaryRow partition, String column, long line) {
        int index = type.getFieldIndex(column);
        if (type.getTypeAt(index).is(DataTypeFamily.CHARACTER_STRING)
                && !partition.isNullAt(index)
                && partition.getString(index).toString().equals(options.partitionDefaultName())) {
            throw new BadInput(new Fault(
                    "\"" + options.partitionDefaultName() + "\" is the table's name for the partition of nulls.",
                    "If it means null, leave the value out. If not, change it.",
                    line,
                    column));
        }
    }

    private void requireTime(BinaryRow partition, long line) {
        String formatter = options.partitionTimestampFormatter();
        String pattern = options.partitionTimestampPattern();
        if (!options.partitionTimestampFormatStrict() || (formatter == null && pattern == null)) {
            return;
        }
        List<Object> values = Arrays.asList(new RowDataToObjectArrayConverter(type).convert(partition));
        if (values.contains(null) || !isTime(new PartitionTimeExtractor(pattern, formatter), values)) {
            throw new BadInput(new Fault(
                    "The partition "
                            + PartitionPathUtils.generatePartitionName(names.generatePartValues(partition), false)
                            + " is not a time in the table's partition.timestamp-formatter and -pattern.",
                    "Correct the value, or turn partition.timestamp-format.strict off.",
                    line,
                    type.getFieldNames().get(0)));
        }
    }

    private boolean isTime(PartitionTimeExtractor extractor, List<Object> values) {
        try {
            extractor.extract(type.getFieldNames(), values);
            return true;
        } catch (DateTimeParseException e) {
            return false;
        }
    }

    private static int folderBytes(String column, String value) {
        String folder = PartitionPathUtils.generatePartitionName(new LinkedHashMap<>(Map.of(column, value)), false);
        return folder.getBytes(UTF_8).length;
    }

    private static BadInput tooLong(String what, int bytes, int limit, long line, String column) {
        return new BadInput(new Fault(
                String.format(
                        Locale.ROOT,
                        "The value gives its partition's %s of %,d bytes; the limit is %d.",
                        what,
                        bytes,
                        limit),
                "Shorten the value, or partition the table by another column.",
                line,
                column));
    }
}
