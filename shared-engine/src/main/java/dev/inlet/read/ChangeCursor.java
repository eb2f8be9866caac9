package dev.inlet.read;

import dev.inlet.decode.Slice;
import dev.inlet.paimon.change.Changes;
import dev.inlet.paimon.change.RowChange;
import dev.inlet.paimon.change.Unit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Reads a slice of a range. A place in it is the number of a pass in the high bits, and in the low ones how many rows
 * of that pass lie before. To go on from there, those rows are read again and dropped.
 */
public final class ChangeCursor implements AutoCloseable {
    private static final int ROW_BITS = 38;

    /** One reading of a unit, for some kinds of its rows. */
    record Pass(Unit unit, Predicate<ChangeKind> wanted) {}

    private final List<Pass> passes;
    private final Function<RowChange, List<ChangeRows.Row>> rowsOf;
    private final long end;
    private int pass;
    private long given;
    private long toDrop;
    private long lines;
    private @Nullable Changes changes;
    private Iterator<ChangeRows.Row> pending = Collections.emptyIterator();

    ChangeCursor(List<Pass> passes, Slice slice, Function<RowChange, List<ChangeRows.Row>> rowsOf) {
        this.passes = passes;
        this.rowsOf = rowsOf;
        this.end = slice.end();
        this.pass = (int) (slice.start() >> ROW_BITS);
        this.given = slice.start() - placeOf(pass);
        this.toDrop = given;
        this.lines = slice.lines();
    }

    static List<Slice> cut(List<Pass> passes, int most) {
        long share = passes.stream().mapToLong(pass -> pass.unit.weight()).sum() / most + 1;
        List<Slice> slices = new ArrayList<>();
        int first = 0;
        long weight = 0;
        for (int next = 1; next < passes.size(); next++) {
            weight += passes.get(next - 1).unit.weight();
            if (weight >= share) {
                slices.add(new Slice(placeOf(first), placeOf(next), 0));
                first = next;
                weight = 0;
            }
        }
        slices.add(new Slice(placeOf(first), Long.MAX_VALUE, 0));
        return slices;
    }

    /** Null at the end. */
    public ChangeRows.@Nullable Row next() {
        while (pass < passes.size() && placeOf(pass) < end) {
            if (!pending.hasNext()) {
                readChange();
                continue;
            }
            ChangeRows.Row row = pending.next();
            if (passes.get(pass).wanted.test(row.kind()) && --toDrop < 0) {
                given++;
                lines++;
                return row;
            }
        }
        return null;
    }

    /** The number of the last row in its slice, from 1. */
    public long line() {
        return lines;
    }

    /** What follows the last row. */
    public Slice rest() {
        return new Slice(placeOf(pass) + given, end, lines);
    }

    @Override
    public void close() {
        Changes open = changes;
        changes = null;
        if (open != null) {
            open.close();
        }
    }

    private void readChange() {
        if (changes == null) {
            changes = passes.get(pass).unit.reader().get();
        }
        RowChange change = changes.next();
        if (change != null) {
            pending = rowsOf.apply(change).iterator();
            return;
        }
        close();
        if (toDrop > 0) {
            throw new IllegalStateException("A range has given fewer rows than when it was read before");
        }
        pass++;
        given = 0;
    }

    private static long placeOf(int pass) {
        return Math.multiplyExact((long) pass, 1L << ROW_BITS);
    }
}
