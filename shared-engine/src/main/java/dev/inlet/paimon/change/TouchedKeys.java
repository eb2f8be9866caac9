package dev.inlet.paimon.change;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.Decimal;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.data.Timestamp;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.predicate.Predicate;
import org.apache.paimon.predicate.PredicateBuilder;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.types.DataField;

/**
 * A few ranges of the key's first column that cover all keys which may have changed. Files and pages outside them are
 * not read. When there are too many, the nearest ones are joined.
 */
final class TouchedKeys {
    private static final int MAX_RANGES = 256;

    private final InternalRow.FieldGetter firstColumn;
    private final PredicateBuilder predicates;
    private final int column;

    /** The first value of each range, and its last. */
    private final NavigableMap<Object, Object> ranges = new TreeMap<>();

    private TouchedKeys(FileStoreTable table, DataField first) {
        this.firstColumn = InternalRow.createFieldGetter(first.type(), 0);
        this.predicates = new PredicateBuilder(table.rowType());
        this.column = table.rowType().getFieldIndex(first.name());
    }

    /** Empty if the column is of a type that files cannot be searched by. */
    static Optional<TouchedKeys> none(FileStoreTable table) {
        DataField first = table.schema().trimmedPrimaryKeysFields().get(0);
        return switch (first.type().getTypeRoot()) {
            case TINYINT,
                    SMALLINT,
                    INTEGER,
                    BIGINT,
                    DECIMAL,
                    CHAR,
                    VARCHAR,
                    DATE,
                    TIMESTAMP_WITHOUT_TIME_ZONE,
                    TIMESTAMP_WITH_LOCAL_TIME_ZONE -> Optional.of(new TouchedKeys(table, first));
            default -> Optional.empty();
        };
    }

    void add(InternalRow firstKey, InternalRow lastKey) {
        Object first = valueOf(firstKey);
        Object last = valueOf(lastKey);
        Map.Entry<Object, Object> met = ranges.floorEntry(last);
        if (met != null && compare(met.getKey(), first) <= 0 && compare(last, met.getValue()) <= 0) {
            return;
        }
        for (; met != null && compare(first, met.getValue()) <= 0; met = ranges.floorEntry(last)) {
            ranges.remove(met.getKey());
            first = compare(met.getKey(), first) < 0 ? met.getKey() : first;
            last = compare(met.getValue(), last) > 0 ? met.getValue() : last;
        }
        ranges.put(kept(first), kept(last));
        if (ranges.size() > MAX_RANGES) {
            joinNearest();
        }
    }

    boolean contains(InternalRow key) {
        return overlaps(key, key);
    }

    boolean overlaps(InternalRow firstKey, InternalRow lastKey) {
        Map.Entry<Object, Object> range = ranges.floorEntry(valueOf(lastKey));
        return range != null && compare(valueOf(firstKey), range.getValue()) <= 0;
    }

    /** For skipping the pages of these files. Empty if that could skip too much. */
    Optional<Predicate> filterFor(List<DataFileMeta> files) {
        // ORC orders text by UTF-16 in its filters, and by UTF-8 in its statistics.
        if (ranges.isEmpty()
                || (ranges.firstKey() instanceof BinaryString
                        && files.stream().anyMatch(file -> file.fileFormat().equals("orc")))) {
            return Optional.empty();
        }
        return Optional.of(PredicateBuilder.or(ranges.entrySet().stream()
                .map(range -> PredicateBuilder.and(
                        predicates.greaterOrEqual(column, range.getKey()),
                        predicates.lessOrEqual(column, range.getValue())))
                .toList()));
    }

    private void joinNearest() {
        List<Object> firsts = new ArrayList<>(ranges.keySet());
        List<Object> lasts = new ArrayList<>(ranges.values());
        double[] gaps = IntStream.range(1, firsts.size())
                .mapToDouble(range -> distance(lasts.get(range - 1), firsts.get(range)))
                .toArray();
        IntStream.range(0, gaps.length)
                .boxed()
                .sorted(Comparator.comparingDouble(gap -> gaps[gap]))
                .limit(MAX_RANGES / 4)
                .forEach(gap -> {
                    Object later = firsts.get(gap + 1);
                    ranges.put(Objects.requireNonNull(ranges.lowerKey(later)), ranges.remove(later));
                });
    }

    /** Roughly how many keys could lie between the two. */
    private static double distance(Object lower, Object higher) {
        if (lower instanceof BinaryString text) {
            byte[] low = text.toBytes();
            byte[] high = ((BinaryString) higher).toBytes();
            int at = Arrays.mismatch(low, high);
            return Math.scalb((double) (high[at] & 0xFF) - (at < low.length ? low[at] & 0xFF : 0), -Byte.SIZE * at);
        }
        return magnitude(higher) - magnitude(lower);
    }

    private static double magnitude(Object value) {
        if (value instanceof Timestamp time) {
            return (double) time.getMillisecond();
        }
        return (value instanceof Decimal decimal ? decimal.toBigDecimal() : (Number) value).doubleValue();
    }

    private Object valueOf(InternalRow key) {
        return Objects.requireNonNull(firstColumn.getFieldOrNull(key));
    }

    private static Object kept(Object value) {
        return value instanceof BinaryString text ? text.copy() : value;
    }

    @SuppressWarnings("unchecked") // All values are of one of the types above.
    private static int compare(Object one, Object other) {
        return ((Comparable<Object>) one).compareTo(other);
    }
}
