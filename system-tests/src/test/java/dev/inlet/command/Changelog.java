package dev.inlet.command;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.Table;
import org.apache.paimon.table.source.StreamTableScan;
import org.apache.paimon.table.source.TableScan;
import org.apache.paimon.table.system.AuditLogTable;
import org.apache.paimon.types.RowType;
import org.apache.paimon.utils.InternalRowUtils;

/** Reads a table's {@code $audit_log} with Paimon alone. Each row is its kind and values, with commas between them. */
public final class Changelog {
    private Changelog() {}

    /** What the changelog producer wrote after a snapshot, in the order in which a stream gets it. */
    public static List<String> of(Table table, long afterSnapshot) {
        Table log = new AuditLogTable((FileStoreTable) table);
        List<String> changes = new ArrayList<>();
        long latest = table.latestSnapshot().orElseThrow().id();
        for (long id = afterSnapshot + 1; id <= latest; id++) {
            if (table.snapshot(id).changelogManifestList() != null) {
                StreamTableScan scan = log.newReadBuilder().newStreamScan();
                scan.restore(id);
                changes.addAll(read(log, scan));
            }
        }
        return changes;
    }

    /** The rows that stand. */
    public static List<String> state(Table table) {
        Table log = new AuditLogTable((FileStoreTable) table);
        return read(log, log.newReadBuilder().newScan());
    }

    private static List<String> read(Table log, TableScan scan) {
        List<String> rows = new ArrayList<>();
        try {
            log.newReadBuilder()
                    .newRead()
                    .createReader(scan.plan())
                    .forEachRemaining(row -> rows.add(text(row, log.rowType())));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return rows;
    }

    private static String text(InternalRow row, RowType type) {
        return IntStream.range(0, type.getFieldCount())
                .mapToObj(i -> String.valueOf(InternalRowUtils.get(row, i, type.getTypeAt(i))))
                .collect(Collectors.joining(","));
    }
}
