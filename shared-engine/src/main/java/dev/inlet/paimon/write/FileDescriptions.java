package dev.inlet.paimon.write;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.format.SimpleColStats;
import org.apache.paimon.format.SimpleStatsExtractor;
import org.apache.paimon.format.parquet.ParquetSimpleStatsExtractor;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.Path;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.manifest.FileSource;
import org.apache.paimon.options.Options;
import org.apache.paimon.shade.org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.paimon.stats.SimpleStats;
import org.apache.paimon.stats.SimpleStatsConverter;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.types.RowType;
import org.apache.paimon.utils.Pair;
import org.apache.paimon.utils.StatsCollectorFactories;

/** Makes manifest entries of Parquet footers. Paimon's own code picks and truncates the statistics. */
final class FileDescriptions {
    private final long schemaId;
    private final int keyColumns;
    private final int valueColumns;
    private final SimpleStatsExtractor extractor;
    private final SimpleStatsConverter keyStatistics;
    private final SimpleStatsConverter valueStatistics;

    /** The file's type starts with the key's columns, and ends with the table's. */
    FileDescriptions(FileStoreTable table, RowType keyType, RowType fileType) {
        CoreOptions options = table.coreOptions();
        schemaId = table.schema().id();
        keyColumns = keyType.getFieldCount();
        valueColumns = table.rowType().getFieldCount();
        extractor = new ParquetSimpleStatsExtractor(
                new Options(),
                fileType,
                StatsCollectorFactories.createStatsFactories(options.statsMode(), options, fileType.getFieldNames()));
        keyStatistics = new SimpleStatsConverter(keyType);
        valueStatistics = new SimpleStatsConverter(table.rowType(), options.statsDenseStore());
    }

    DataFileMeta describe(FileIO storage, Path path, long size, long rows, ParquetMetadata footer, DataFile.Span span)
            throws IOException {
        SimpleColStats[] columns = extractor.extract(storage, path, size, footer);
        Pair<List<String>, SimpleStats> values =
                valueStatistics.toBinary(Arrays.copyOfRange(columns, columns.length - valueColumns, columns.length));
        return DataFileMeta.create(
                path.getName(),
                size,
                rows,
                span.firstKey(),
                span.lastKey(),
                keyColumns == 0
                        ? SimpleStats.EMPTY_STATS
                        : keyStatistics.toBinaryAllMode(Arrays.copyOf(columns, keyColumns)),
                values.getRight(),
                span.minSequence(),
                span.maxSequence(),
                schemaId,
                /* level= */ 0,
                span.retractions(),
                /* embeddedIndex= */ null,
                FileSource.APPEND,
                values.getLeft(),
                /* firstRowId= */ null,
                /* writeCols= */ null);
    }
}
