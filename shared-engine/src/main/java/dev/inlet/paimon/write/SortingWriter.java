package dev.inlet.paimon.write;

import dev.inlet.paimon.write.block.Block;
import dev.inlet.paimon.write.block.BytesColumn;
import dev.inlet.paimon.write.block.Column;
import dev.inlet.paimon.write.block.KeyProjection;
import dev.inlet.paimon.write.block.KeySort;
import dev.inlet.paimon.write.block.LongColumn;
import dev.inlet.paimon.write.parquet.ParquetFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.io.DataIncrement;
import org.apache.paimon.schema.TableSchema;
import org.apache.paimon.types.RowKind;

/** Writes a bucket of a table in which a key's last row wins, by position or {@code sequence.field}, as one sorted run. */
final class SortingWriter implements BucketWriter {
    /** Few, since each bucket keeps room for a whole block besides those that it has passed on. */
    static final int BLOCK_ROWS = 2048;

    /** Where pages are put together. The buckets of a writer are written one at a time, and so share one. */
    static final class Page {
        private final Block values;
        private final LongColumn sequences = new LongColumn();
        private final LongColumn kinds = new LongColumn();
        private final List<Column> fileColumns = new ArrayList<>();
        private final int[] keyColumns;
        private final int[] versionColumns;
        private final KeyProjection key;

        Page(TableSchema schema) {
            values = new Block(schema.logicalRowType());
            keyColumns = schema.projection(schema.trimmedPrimaryKeys());
            versionColumns = schema.projection(new CoreOptions(schema.options()).sequenceField());
            key = new KeyProjection(schema.logicalRowType(), schema.trimmedPrimaryKeys());
            Arrays.stream(keyColumns).mapToObj(values::column).forEach(fileColumns::add);
            fileColumns.add(sequences);
            fileColumns.add(kinds);
            fileColumns.addAll(values.columns());
        }
    }

    private final RollingFiles files;
    private final Page page;
    private final long firstSequence;
    private final long rowGroupMemory;
    private final List<Block> blocks = new ArrayList<>();
    private long memory;

    SortingWriter(RollingFiles files, Page page, long firstSequence, long rowGroupMemory) {
        this.files = files;
        this.page = page;
        this.firstSequence = firstSequence;
        this.rowGroupMemory = rowGroupMemory;
    }

    @Override
    public void add(Block rows) {
        Block copy = rows.copy();
        blocks.add(copy);
        memory += copy.memory() + (long) KeySort.BYTES_PER_ROW * copy.size();
    }

    @Override
    public long memory() {
        return memory;
    }

    @Override
    public DataIncrement finish() throws IOException {
        Column[][] columns = Block.byColumn(blocks);
        int[] order = KeySort.lastOfEachKey(pick(columns, page.keyColumns), pick(columns, page.versionColumns));
        long[] blockSequences = blockSequences();
        int start = 0;
        while (start < order.length) {
            int end = endOfPage(columns, order, start);
            page.values.clear();
            page.values.take(columns, order, start, end);
            files.add(page.fileColumns, number(order, start, end, blockSequences));
            if (files.memory() > rowGroupMemory) {
                files.drain();
            }
            start = end;
        }
        return files.finish();
    }

    private static List<Column[]> pick(Column[][] columns, int[] indexes) {
        return Arrays.stream(indexes).mapToObj(c -> columns[c]).toList();
    }

    /** The sequence number of each block's first row. */
    private long[] blockSequences() {
        long[] sequences = new long[blocks.size()];
        long next = firstSequence;
        for (int block = 0; block < sequences.length; block++) {
            sequences[block] = next;
            next += blocks.get(block).size();
        }
        return sequences;
    }

    /** Measures each row, since the long ones may all sort together. */
    private static int endOfPage(Column[][] columns, int[] order, int start) {
        Column[][] text = Arrays.stream(columns)
                .filter(column -> column[0] instanceof BytesColumn)
                .toArray(Column[][]::new);
        int limit = Math.min(order.length, start + ParquetFormat.MAX_PAGE_ROWS);
        int end = start;
        for (long bytes = 0; end < limit && bytes < Block.FULL_BYTES; end++) {
            bytes += (long) Long.BYTES * (columns.length - 1);
            for (Column[] column : text) {
                bytes += ((BytesColumn) column[Block.blockOf(order[end])]).length(Block.rowOf(order[end]));
            }
        }
        return end;
    }

    /** Fills the page's columns of sequence numbers and row kinds. */
    private DataFile.Span number(int[] order, int start, int end, long[] blockSequences) {
        int rows = end - start;
        long[] sequences = page.sequences.reset(rows);
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int row = 0; row < rows; row++) {
            int ref = order[start + row];
            sequences[row] = blockSequences[Block.blockOf(ref)] + Block.rowOf(ref);
            min = Math.min(min, sequences[row]);
            max = Math.max(max, sequences[row]);
        }
        return new DataFile.Span(
                page.key.of(page.values, 0).copy(),
                page.key.of(page.values, rows - 1).copy(),
                min,
                max,
                fillKinds());
    }

    /** Returns how many of the page's rows take a row back. */
    private int fillKinds() {
        int rows = page.values.size();
        long[] kinds = page.kinds.reset(rows);
        Arrays.fill(kinds, 0, rows, RowKind.INSERT.toByteValue());
        int retractions = 0;
        for (int row = 0; !page.values.onlyInserts() && row < rows; row++) {
            RowKind kind = page.values.kind(row);
            kinds[row] = kind.toByteValue();
            retractions += kind.isRetract() ? 1 : 0;
        }
        return retractions;
    }
}
