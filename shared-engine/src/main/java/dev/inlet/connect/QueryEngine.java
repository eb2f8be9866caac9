package dev.inlet.connect;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The engines that {@code table connect} knows. */
public enum QueryEngine {
    FLINK,
    SPARK,
    TRINO,
    DORIS,
    STARROCKS,
    DUCKDB,
    ATHENA;

    public Connection connect(Lake lake) {
        return switch (this) {
            case FLINK -> PaimonReaders.flink(lake);
            case SPARK -> PaimonReaders.spark(lake);
            case TRINO -> PaimonReaders.trino(lake);
            case DORIS -> PaimonReaders.doris(lake);
            case STARROCKS -> PaimonReaders.starRocks(lake);
            case DUCKDB -> IcebergReaders.duckDb(lake);
            case ATHENA -> IcebergReaders.athena(lake);
        };
    }

    /** Text that can be pasted whole: SQL, or for Spark a shell command and for Trino a properties file. */
    public List<String> lines(Connection connection) {
        boolean sql = this != SPARK && this != TRINO;
        List<String> lines = new ArrayList<>();
        connection.notes().forEach(note -> note.lines().forEach(line -> lines.add((sql ? "-- " : "# ") + line)));
        connection.settings().forEach(setting -> lines.addAll(setting.lines().toList()));
        lines.add((sql ? "" : "# Then: ") + connection.query());
        return lines;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
