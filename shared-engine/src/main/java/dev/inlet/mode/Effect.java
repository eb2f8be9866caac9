package dev.inlet.mode;

import dev.inlet.decode.Merging;
import dev.inlet.decode.RowReader;
import dev.inlet.decode.Slice;
import dev.inlet.decode.Target;
import dev.inlet.paimon.PreparedWork;
import dev.inlet.paimon.rewrite.Constants;
import dev.inlet.paimon.rewrite.Overwrites;
import dev.inlet.paimon.rewrite.RecordRules;
import dev.inlet.port.CatalogTable;
import dev.inlet.rows.BadInput;
import dev.inlet.rows.Fault;
import dev.inlet.rows.LoadFaults;
import dev.inlet.rows.RowBatch;
import dev.inlet.table.InletOption;
import dev.inlet.table.InletOptions;
import dev.inlet.table.InvalidTable;
import dev.inlet.table.MergeRules;
import dev.inlet.table.Mode;
import dev.inlet.table.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.RowKind;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;

/**
 * What a mode means for the rows that are loaded in it.
 *
 * @param partition what an overwrite selects: values for none, some or all of the partition columns
 */
public record Effect(Mode mode, List<Assignment> partition) {
    public static final Effect APPEND = new Effect(Mode.APPEND, List.of());

    public boolean overwrites() {
        return mode == Mode.OVERWRITE || mode == Mode.OVERWRITE_PARTITIONS;
    }

    /** Why a table, or one that the load would create, cannot be loaded in this way. */
    public Optional<Fault> refusal(TableName name, Optional<CatalogTable> table) {
        if (table.isPresent()) {
            return refusal(table.get());
        }
        return mode == Mode.DELETE || !partition.isEmpty()
                ? Optional.of(ChangeFaults.needsTable(name))
                : Optional.empty();
    }

    /** Why a job file may not ask for it, under a table's options. */
    public Optional<Fault> refusalInJobFile(InletOptions options) {
        try {
            List<Mode> allowed = Mode.ofJobFiles(options);
            return allowed.contains(mode) ? Optional.empty() : Optional.of(ChangeFaults.modeNotAllowed(mode, allowed));
        } catch (InvalidTable invalid) {
            return Optional.of(LoadFaults.invalidTable(String.valueOf(invalid.getMessage())));
        }
    }

    private Optional<Fault> refusal(CatalogTable table) {
        if (mode == Mode.DELETE && !new RecordRules(table).takesDeletes()) {
            return Optional.of(
                    table.paimon().primaryKeys().isEmpty() ? ChangeFaults.noKeys() : ChangeFaults.takesNoDeletes());
        }
        List<String> keys = table.paimon().partitionKeys();
        try {
            return selection(table).stream()
                    .flatMap(selected -> selected.type().getFieldNames().stream())
                    .filter(column -> !keys.contains(column))
                    .findFirst()
                    .map(column -> ChangeFaults.notAPartitionKey(column, keys));
        } catch (BadInput bad) {
            return Optional.of(bad.fault());
        }
    }

    /** The partition's values in their columns' types; empty if it names none. */
    public Optional<Constants> selection(CatalogTable table) {
        return partition.isEmpty()
                ? Optional.empty()
                : Optional.of(Literals.of(table.paimon().rowType(), partition));
    }

    /** The partitions that an overwrite with these files replaces, in a snapshot; empty for the whole table. */
    public Optional<List<BinaryRow>> replaced(CatalogTable table, PreparedWork work, LongSupplier snapshot) {
        if (mode == Mode.OVERWRITE_PARTITIONS && !table.paimon().partitionKeys().isEmpty()) {
            return Optional.of(Overwrites.touchedBy(work));
        }
        return selection(table).map(values -> Overwrites.selectedBy(values, work, table, snapshot.getAsLong()));
    }

    /** The table as the rows' writer must see it. */
    public CatalogTable written(CatalogTable table) {
        return overwrites() ? Overwrites.forWriting(table) : table;
    }

    /** What the files must fit: only the key if they hold deletes, and the partition supplies a column that they lack. */
    public Target applyTo(Target table) {
        if (mode == Mode.DELETE) {
            return keysOf(table);
        }
        if (!overwrites()) {
            return table;
        }
        List<DataField> columns = new ArrayList<>(table.columns().getFields());
        List<String> selected = partition.isEmpty()
                ? List.of()
                : Literals.of(table.columns(), partition).type().getFieldNames();
        for (int i = 0; i < selected.size(); i++) {
            int column = table.columns().getFieldIndex(selected.get(i));
            String value = partition.get(i).value();
            columns.set(column, columns.get(column).newDefaultValue(value == null ? null : "'" + value + "'"));
        }
        // No stored row is left for an omitted column to blank.
        return table.with(table.columns().copy(columns))
                .with(new Merging(table.merging().rules(), column -> false));
    }

    private static Target keysOf(Target table) {
        List<String> order = table.merging().rules().sequenceFields();
        RowType columns = table.columns()
                .copy(table.columns().getFields().stream()
                        .map(column -> table.primaryKey().contains(column.name())
                                ? column
                                : column.newDefaultValue(null).copy(!order.contains(column.name())))
                        .toList());
        InletOptions options = table.options()
                .with(Map.of(
                        InletOption.NEW_COLUMNS.key(),
                        "ignore",
                        InletOption.OMITTED_COLUMNS.key(),
                        "allow",
                        InletOption.OP_COLUMN.key(),
                        ""));
        return new Target(columns, table.primaryKey(), table.partitionKeys(), options);
    }

    /** The rows as the changes that they stand for. The reader throws at a row outside the partition. */
    public RowReader applyTo(RowReader rows, CatalogTable table) {
        if (mode == Mode.DELETE) {
            return new Changed(rows, batch -> batch.withKinds(row -> RowKind.DELETE));
        }
        if (mode == Mode.OVERWRITE_PARTITIONS && Overwrites.keysCrossPartitions(table)) {
            MergeRules rules = MergeRules.of(table.paimon());
            return new Changed(rows, batch -> requireNoDeletes(batch, rules, rows));
        }
        return selection(table)
                .<RowReader>map(selected -> new Changed(rows, batch -> requireInside(batch, selected, table, rows)))
                .orElse(rows);
    }

    /** Such a delete need not name its partition, and would have that of nulls replaced. */
    private static RowBatch requireNoDeletes(RowBatch batch, MergeRules rules, RowReader from) {
        for (int row = 0; row < batch.size(); row++) {
            if (batch.kind(row).isRetract() && !rules.ignores(batch.kind(row))) {
                long line = batch.lines().applyAsLong(row);
                batch.close();
                throw new BadInput(from.locate(ChangeFaults.deleteChoosesNoPartition(line)));
            }
        }
        return batch;
    }

    private RowBatch requireInside(RowBatch batch, Constants selected, CatalogTable table, RowReader from) {
        List<String> names = selected.type().getFieldNames();
        int[] columns = table.paimon().rowType().getFieldIndices(names);
        for (int row = 0; row < batch.size(); row++) {
            for (int i = 0; i < columns.length; i++) {
                if (!selected.isAt(i, batch.columns().get(columns[i]), row)) {
                    long line = batch.lines().applyAsLong(row);
                    batch.close();
                    throw new BadInput(
                            from.locate(ChangeFaults.outsidePartition(partition.get(i), line, names.get(i))));
                }
            }
        }
        return batch;
    }

    private record Changed(RowReader rows, UnaryOperator<RowBatch> change) implements RowReader {
        @Override
        public @Nullable RowBatch next() {
            RowBatch batch = rows.next();
            return batch == null ? null : change.apply(batch);
        }

        @Override
        public Slice rest() {
            return rows.rest();
        }

        @Override
        public Fault locate(Fault fault) {
            return rows.locate(fault);
        }

        @Override
        public void close() {
            rows.close();
        }
    }
}
