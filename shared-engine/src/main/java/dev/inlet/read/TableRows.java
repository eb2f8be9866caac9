package dev.inlet.read;

import dev.inlet.paimon.Cached;
import dev.inlet.paimon.blob.BlobTable;
import dev.inlet.paimon.read.TableViews;
import dev.inlet.port.CatalogTable;
import dev.inlet.table.Nearest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.paimon.data.Blob;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.reader.RecordReader;
import org.apache.paimon.table.Table;
import org.apache.paimon.table.source.ReadBuilder;
import org.apache.paimon.table.source.Split;
import org.apache.paimon.table.source.TableRead;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a query selects, read one split at a time. A value is null, a {@code Boolean}, {@code Long}, {@code
 * Float}, {@code Double}, {@code BigDecimal}, {@code String}, {@code byte[]}, {@code LocalDate}, {@code LocalTime},
 * {@code LocalDateTime} or {@code Instant}; a {@code List} or {@code Map} of those; or, for a variant, Jackson's {@code
 * RawValue}.
 */
public final class TableRows {
    private final Table table;
    private final List<DataField> columns;
    private final @Nullable Condition condition;
    private final boolean system;
    private final long limit;
    private final BlobValues blobs;

    /** Throws {@link InvalidQuery} if the query does not fit the table. */
    public TableRows(CatalogTable source, Query query) {
        this(source, query, BlobValues.REFUSED);
    }

    public TableRows(CatalogTable source, Query query, BlobValues blobs) {
        this.blobs = blobs;
        this.table = view(Cached.table(source), query);
        RowType type = table.rowType();
        this.columns = query.columns().isEmpty() ? type.getFields() : select(type, query.columns());
        this.condition = query.where() == null ? null : ConditionParser.parse(query.where(), type);
        this.system = query.systemTable() != null;
        this.limit = query.limit();
    }

    public static boolean hasNull(CatalogTable table, String column) {
        String where = "`" + column.replace("`", "``") + "` IS NULL";
        return new TableRows(table, new Query(null, null, null, List.of(), where, 1)).count() > 0;
    }

    public List<DataField> columns() {
        return columns;
    }

    /** Gives rows to the action for as long as they are wanted. */
    public void forEachWhile(BooleanSupplier wanted, Consumer<List<@Nullable Object>> action) {
        Scan scan = new Scan(columns, wanted);
        for (Split split : scan.splits()) {
            scan.read(split, row -> {
                List<@Nullable Object> values = new ArrayList<>(columns.size());
                blobs.nextRow();
                columns.forEach(column -> values.add(scan.value(row, column, blob -> blobs.of(column.name(), blob))));
                action.accept(values);
            });
        }
    }

    public long count() {
        Scan scan = new Scan(List.of(), () -> true);
        for (Split split : scan.splits()) {
            OptionalLong known = condition == null && !system ? split.mergedRowCount() : OptionalLong.empty();
            known.ifPresentOrElse(rows -> scan.matched += rows, () -> scan.read(split, row -> {}));
        }
        return Math.min(scan.matched, limit);
    }

    private static List<DataField> select(RowType type, List<String> names) {
        Set<DataField> selected = new LinkedHashSet<>();
        names.forEach(name -> selected.add(Operand.Column.find(type, name)));
        return List.copyOf(selected);
    }

    private static Table view(CatalogTable source, Query query) {
        Table version = BlobTable.unresolved(source.paimon());
        TableViews views = new TableViews(version);
        Long snapshot = query.snapshot();
        String tag = query.tag();
        if (snapshot != null) {
            version = views.atSnapshot(snapshot)
                    .orElseThrow(() -> new InvalidQuery(source.name() + " has no snapshot " + snapshot + ". "
                            + views.earliestSnapshot()
                                    .map(first -> "It keeps " + first + " to "
                                            + views.latestSnapshot().orElse(first) + ".")
                                    .orElse("Nothing has been loaded into it.")));
        } else if (tag != null) {
            version = views.atTag(tag)
                    .orElseThrow(() -> new InvalidQuery(source.name() + " has no tag " + tag + "."
                            + Nearest.hint(tag, views.tags()) + " Read " + source.name() + "$tags to see them all."));
        }
        String system = query.systemTable();
        if (system == null) {
            return version;
        }
        return new TableViews(version)
                .system(system)
                .orElseThrow(() -> new InvalidQuery("There is no system table $" + system + ". There are "
                        + String.join(", ", TableViews.systemTables()) + "."));
    }

    /** One pass over the table, which reads only the printed columns and those of the condition. */
    private final class Scan {
        private final RowType type;
        private final ReadBuilder reading;
        private final TableRead read;
        private final BooleanSupplier wanted;
        private long matched;

        Scan(List<DataField> printed, BooleanSupplier wanted) {
            this.wanted = wanted;
            Set<DataField> needed = new LinkedHashSet<>(printed);
            reading = table.newReadBuilder();
            if (condition != null) {
                condition.columns().forEach(column -> needed.add(column.top()));
                // Paimon uses the filter only to skip files and pages; each row is still tested here.
                if (!system) {
                    new Pushdown(table.rowType()).of(condition).ifPresent(reading::withFilter);
                }
            }
            List<DataField> all = table.rowType().getFields();
            type = new RowType(
                    needed.isEmpty()
                            ? all.subList(0, 1)
                            : all.stream().filter(needed::contains).toList());
            read = reading.withReadType(type).newRead();
        }

        List<Split> splits() {
            return reading.newScan().plan().splits();
        }

        @Nullable
        Object value(InternalRow row, DataField column, Function<Blob, @Nullable Object> blob) {
            return Values.get(row, type.getFieldIndex(column.name()), column.type(), blob);
        }

        void read(Split split, Consumer<InternalRow> action) {
            if (!goesOn()) {
                return;
            }
            try (RecordReader<InternalRow> reader = read.createReader(split)) {
                RecordReader.RecordIterator<InternalRow> batch;
                while (goesOn() && (batch = reader.readBatch()) != null) {
                    InternalRow row;
                    while (goesOn() && (row = batch.next()) != null) {
                        if (matches(row)) {
                            matched++;
                            action.accept(row);
                        }
                    }
                    batch.releaseBatch();
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        private boolean goesOn() {
            return matched < limit && wanted.getAsBoolean();
        }

        private boolean matches(InternalRow row) {
            return condition == null || condition.test(column -> value(row, column, unread -> unread)) == Truth.TRUE;
        }
    }
}
