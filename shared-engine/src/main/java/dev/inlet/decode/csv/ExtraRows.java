package dev.inlet.decode.csv;

import dev.inlet.decode.source.Content;
import dev.inlet.decode.source.TextWindow;
import dev.inlet.decode.value.Limits;
import dev.inlet.decode.value.Names;
import dev.inlet.decode.value.Scalar;
import dev.inlet.rows.BadInput;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Tells the rows that people add to a table from its data: units under the header, the header again, totals, and notes
 * at the end. The answer depends on the file alone, never on how it is cut.
 */
final class ExtraRows {
    /** How near the end of the file its closing totals and notes start. */
    private static final int FOOT_BYTES = 32 * 1024;

    private static final int MOST_FOOT_ROWS = 10;
    private static final int TOP_ROWS = 20;
    private static final int MARK_BYTES = 3;

    enum Kind {
        UNITS("a row of units or dashes"),
        HEADER("the header again"),
        TOTALS("a row of totals"),
        NOTE("a note under the table");

        final String words;

        Kind(String words) {
            this.words = words;
        }
    }

    /** @param column the one whose cell shows it */
    record Extra(Kind kind, int column) {}

    /** The first records. */
    private record Top(long offset, List<List<String>> rows) {
        /** Whether numbers or dates fill at least half of what the column holds. */
        boolean hasFigures(int column) {
            List<String> cells = rows.stream()
                    .map(row -> column < row.size() ? row.get(column) : "")
                    .filter(cell -> !Labels.isNothing(cell))
                    .toList();
            return !cells.isEmpty() && cells.stream().filter(Labels::isFigure).count() * 2 >= cells.size();
        }

        /** Whether another record, which is no copy of it, has the first one's text in this column. */
        boolean recurs(int column) {
            String text = rows.get(0).get(column);
            return rows.stream()
                    .filter(row -> !row.equals(rows.get(0)))
                    .anyMatch(row -> column < row.size() && text.equals(row.get(column)));
        }
    }

    private final Content content;
    private final Dialect dialect;
    private final Header header;
    private final CellDecoder decoder;
    private final int width;
    private final byte[] headerText;
    private final Scalar cell = new Scalar();
    private @Nullable Top top;
    private @Nullable Set<Long> foot;
    private boolean startsWithText;

    ExtraRows(Content content, Dialect dialect, Header header, CellDecoder decoder) {
        this.content = content;
        this.dialect = dialect;
        this.header = header;
        this.decoder = decoder;
        this.width = header.names().size();
        byte[] head = content.head();
        int end = (int) Math.min(header.dataStart(), head.length);
        int start = (int) Math.min(header.start(), end);
        while (end > start && (head[end - 1] == '\n' || head[end - 1] == '\r')) {
            end--;
        }
        this.headerText = Arrays.copyOfRange(head, start, end);
    }

    /**
     * What the scanner's record is, or null for data.
     *
     * @param first whether it is the first that its reader meets
     */
    @Nullable
    Extra in(CsvScanner record, boolean first) {
        int beyondHeader = record.end - record.start - headerText.length;
        boolean suspect = first
                || beyondHeader == 0
                || beyondHeader == MARK_BYTES
                || record.window.limit - record.start <= FOOT_BYTES
                || (!startsWithText && startsWithLetter(record));
        return suspect && record.count <= Limits.COLUMNS ? examine(record, first) : null;
    }

    private static boolean startsWithLetter(CsvScanner record) {
        byte[] bytes = record.window.bytes;
        return bytes[bytes[record.start] == '"' ? record.start + 1 : record.start] > '9';
    }

    private @Nullable Extra examine(CsvScanner record, boolean first) {
        if (width > 1 && repeatsHeader(record)) {
            return new Extra(Kind.HEADER, 0);
        }
        Extra units = first && width > 1 && header.start() < header.dataStart() ? units(record) : null;
        if (units != null) {
            return units;
        }
        boolean lettered = startsWithLetter(record);
        startsWithText = startsWithText || (lettered && !top().hasFigures(0));
        boolean amongFigures = lettered && !startsWithText;
        boolean nearEnd = record.window.limit - record.start <= FOOT_BYTES
                && (!content.isPlain() || content.size() - record.offset() <= FOOT_BYTES);
        Extra closing = amongFigures || nearEnd ? closing(record) : null;
        if (closing == null || (amongFigures && closing.kind == Kind.TOTALS && closing.column == 0)) {
            return closing;
        }
        return nearEnd && foot().contains(record.offset()) ? closing : null;
    }

    /** Files that were joined have it, perhaps after their byte order mark. A header such as 0,1 is a likely row too. */
    private boolean repeatsHeader(CsvScanner record) {
        byte[] bytes = record.window.bytes;
        boolean marked = record.end - record.start > MARK_BYTES
                && bytes[record.start] == (byte) 0xEF
                && bytes[record.start + 1] == (byte) 0xBB
                && bytes[record.start + 2] == (byte) 0xBF;
        return headerText.length > 0
                && Arrays.equals(
                        bytes, record.start + (marked ? MARK_BYTES : 0), record.end, headerText, 0, headerText.length)
                && !decoder.names(record, false).stream().allMatch(name -> name.isEmpty() || Labels.isValue(name));
    }

    private @Nullable Extra units(CsvScanner record) {
        List<String> cells = decoder.names(record, false);
        if (cells.stream().anyMatch(Labels::isFigure)) {
            return null;
        }
        long filled = cells.stream().filter(text -> !Labels.isNothing(text)).count();
        Predicate<String> unit = filled == 0 ? Labels::isDashes : Labels::isUnit;
        if (cells.stream().noneMatch(unit) || top().offset != record.offset()) {
            return null;
        }
        int[] units = IntStream.range(0, Math.min(cells.size(), width))
                .filter(i -> unit.test(cells.get(i)) && top().hasFigures(i) && !top().recurs(i))
                .toArray();
        return units.length > 1 || units.length * 2L > filled ? new Extra(Kind.UNITS, units[0]) : null;
    }

    /** By its looks alone: a word for a total and then only figures, or one cell of prose. */
    private @Nullable Extra closing(CsvScanner record) {
        int label = record.nextFilled(0);
        if (label >= Math.min(record.count, width)) {
            return null;
        }
        boolean alone = record.nextFilled(label + 1) == record.count;
        record.field(label, cell);
        if (!alone && (cell.to - cell.from > Labels.LONGEST_TOTAL || !Labels.mayStartTotal(cell.bytes[cell.from]))) {
            return null;
        }
        String text = Names.strip(decoder.text(cell.bytes, cell.from, cell.to));
        if (alone) {
            boolean prose = width > 2 && text.contains(" ") && !Labels.isFigure(text) && top().hasFigures(label);
            return prose || Labels.isRowCount(text) || (width > 1 && Labels.isNote(text))
                    ? new Extra(Kind.NOTE, label)
                    : null;
        }
        boolean totals = Labels.isTotal(text)
                && decoder.names(record, false).stream()
                        .skip(label + 1L)
                        .allMatch(other -> Labels.isNothing(other) || Labels.isFigure(other));
        return totals ? new Extra(Kind.TOTALS, label) : null;
    }

    private Top top() {
        if (top == null) {
            long offset = -1;
            List<List<String>> rows = new ArrayList<>();
            try (CsvScanner records = scan(content.head().length)) {
                while (rows.size() < TOP_ROWS && records.next()) {
                    if (!records.isBlank() && (content.headIsAll() || records.end < records.window.limit)) {
                        offset = rows.isEmpty() ? records.offset() : offset;
                        rows.add(decoder.names(records, false));
                    }
                }
            }
            top = new Top(offset, rows);
        }
        return top;
    }

    /** The offsets of the totals and notes that end the file. It takes a second read, which clean files never need. */
    private Set<Long> foot() {
        if (foot == null) {
            try (CsvScanner records = scan(Long.MAX_VALUE)) {
                foot = findFoot(records);
            } catch (BadInput leftForItsSlice) {
                foot = Set.of();
            }
        }
        return foot;
    }

    private Set<Long> findFoot(CsvScanner records) {
        Set<Long> run = new HashSet<>();
        Set<String> labels = new HashSet<>();
        Sums sums = new Sums(header.required());
        boolean hasData = false;
        while (records.next()) {
            if (records.isBlank()) {
                continue;
            }
            Extra extra = records.count > Limits.COLUMNS ? null : closing(records);
            if (extra != null && (extra.kind == Kind.NOTE || isSum(records, extra.column, labels, sums)) && hasData) {
                if (run.size() <= MOST_FOOT_ROWS) {
                    run.add(records.offset());
                }
                continue;
            }
            hasData = true;
            run.clear();
            if (extra == null && content.headIsAll()) {
                sums.add(decoder.names(records, false));
            }
        }
        long end = records.window.offset();
        run.removeIf(offset -> end - offset > FOOT_BYTES);
        return run.size() > MOST_FOOT_ROWS ? Set.of() : run;
    }

    /** In a column of names, Total may be a company, or a category that other rows have too. */
    private boolean isSum(CsvScanner record, int column, Set<String> labels, Sums sums) {
        List<String> cells = decoder.names(record, false);
        return top().hasFigures(column)
                || (labels.add(Names.fold(cells.get(column)))
                        && (!content.headIsAll() || sums.hasNewGap(cells) || sums.areIn(cells)));
    }

    private CsvScanner scan(long to) {
        return new CsvScanner(new TextWindow(content, header.dataStart(), to), dialect, 0);
    }
}
