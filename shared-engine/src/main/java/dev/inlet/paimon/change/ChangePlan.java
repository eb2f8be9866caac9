package dev.inlet.paimon.change;

import dev.inlet.port.CatalogTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.RowType;
import org.apache.paimon.utils.LazyField;

/**
 * A range as a list of units, which is the same whoever plans it. Planning reads the manifests that the range's
 * snapshots have written, and no data file. It and its units throw {@link dev.inlet.rows.BadInput} if a snapshot is gone.
 */
public final class ChangePlan {
    /** Plans for one kind of table. */
    interface Planner {
        /** The rows that the table has at a snapshot, as inserts. */
        List<Unit> rowsAt(long snapshot);

        /**
         * The difference between two states, which these commits have made. There is at least one.
         *
         * @param net false to give also the rows that a key has had in between, where the table keeps them
         */
        List<Unit> step(long before, long after, List<Commit> commits, boolean net);
    }

    private final SourceTable source;
    private final Planner planner;
    private final LazyField<List<DataField>> formerColumns = new LazyField<>(this::readFormerColumns);

    /** {@code pulse} is called often while anything is read. */
    public ChangePlan(CatalogTable table, ChangeRange range, Runnable pulse) {
        this.source = new SourceTable(table, range, pulse);
        this.planner = primaryKey().isEmpty() ? new AppendPlanner(source) : new KeyedPlanner(source);
    }

    public StreamType type() {
        return source.range().type();
    }

    public RowType columns() {
        return source.table().rowType();
    }

    public List<String> primaryKey() {
        return source.table().primaryKeys();
    }

    /** The columns of earlier schemas whose names the table no longer has, the latest first. */
    public List<DataField> formerColumns() {
        return formerColumns.get();
    }

    /** For an append-only stream too they give all changes, and the caller leaves the others out. */
    public List<Unit> units() {
        return units(type() == StreamType.MIN_DELTA);
    }

    /** The same with at most one change for a key in each step, so that a step's changes can be reordered. */
    public List<Unit> netUnits() {
        return units(true);
    }

    private List<Unit> units(boolean net) {
        ChangeRange range = source.range();
        long from = range.from().id();
        long to = range.to().id();
        if (range.initial()) {
            return planner.rowsAt(to);
        }
        List<Commit> commits = LongStream.rangeClosed(from + 1, to)
                .mapToObj(source::commit)
                .flatMap(Optional::stream)
                .toList();
        if (range.type() == StreamType.MIN_DELTA && !commits.isEmpty()) {
            return planner.step(from, to, commits, net);
        }
        List<Unit> units = new ArrayList<>();
        commits.forEach(commit -> units.addAll(planner.step(commit.id() - 1, commit.id(), List.of(commit), net)));
        return units;
    }

    /** The range's first snapshot that may have changed a row. It reads no further. */
    public Optional<Long> firstChange() {
        for (long id = source.range().from().id() + 1; id <= source.range().to().id(); id++) {
            if (source.commit(id).isPresent()) {
                return Optional.of(id);
            }
        }
        return Optional.empty();
    }

    private List<DataField> readFormerColumns() {
        return LongStream.iterate(source.range().schemaId() - 1, id -> id >= 0, id -> id - 1)
                .mapToObj(source.table().schemaManager()::schema)
                .flatMap(schema -> schema.fields().stream())
                .filter(field -> !columns().containsField(field.name()))
                .distinct()
                .toList();
    }
}
