package dev.inlet.streams;

import dev.inlet.port.Catalog;
import dev.inlet.port.CatalogTable;
import dev.inlet.read.Query;
import dev.inlet.read.TableRows;
import dev.inlet.table.TableName;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.disk.IOManager;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.schema.SchemaChange;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.sink.BatchTableCommit;
import org.apache.paimon.table.sink.BatchTableWrite;
import org.apache.paimon.table.sink.BatchWriteBuilder;
import org.apache.paimon.table.sink.TableCommitImpl;
import org.apache.paimon.table.source.DataSplit;
import org.apache.paimon.tag.Tag;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.RowKind;

/** A table of {@code (part, id, amount)} that Paimon's own writer changes in every way, and what Paimon reads after each. */
final class RandomHistory {
    /** Options that change how rows are stored or merged. */
    enum Kind {
        APPEND(false, Map.of()),
        BUCKETED_APPEND(false, Map.of("bucket", "2", "bucket-key", "id")),
        APPEND_WITH_VECTORS(false, Map.of("deletion-vectors.enabled", "true")),
        DEDUPLICATE(true, Map.of()),
        INPUT_CHANGELOG(true, Map.of("changelog-producer", "input")),
        LOOKUP_CHANGELOG(true, Map.of("changelog-producer", "lookup")),
        FULL_COMPACTION_CHANGELOG(true, Map.of("changelog-producer", "full-compaction")),
        DELETION_VECTORS(true, Map.of("deletion-vectors.enabled", "true")),
        SEQUENCE_FIELD(true, Map.of("sequence.field", "amount", "changelog-producer", "input")),
        FIRST_ROW(true, Map.of("merge-engine", "first-row", "ignore-delete", "true")),
        PARTIAL_UPDATE(true, Map.of("merge-engine", "partial-update", "ignore-delete", "true")),
        AGGREGATION(
                true,
                Map.of(
                        "merge-engine",
                        "aggregation",
                        "fields.amount.aggregate-function",
                        "sum",
                        "changelog-producer",
                        "input"));

        final boolean keyed;

        @SuppressWarnings("ImmutableEnumChecker")
        final Map<String, String> options;

        Kind(boolean keyed, Map<String, String> options) {
            this.keyed = keyed;
            this.options = options;
        }
    }

    private interface Writing {
        void into(BatchTableWrite write) throws Exception;
    }

    private static final TableName NAME = new TableName("db", "t");

    /** The rows at the snapshots that ended a step, as the values of their first three columns. */
    final NavigableMap<Long, List<List<Object>>> states = new TreeMap<>(Map.of(0L, List.of()));

    private final Catalog catalog;
    private final Path scratch;
    private final Kind kind;
    private final Random random;
    private final boolean textKeys;
    private boolean rescaled;

    RandomHistory(Catalog catalog, Path scratch, Kind kind, Random random) {
        this.catalog = catalog;
        this.scratch = scratch;
        this.kind = kind;
        this.random = random;
        this.textKeys = random.nextBoolean();
        Map<String, String> options = new HashMap<>(kind.options);
        options.put("file.format", List.of("parquet", "parquet", "orc", "avro").get(random.nextInt(4)));
        options.putAll(Map.of("write-buffer-size", "1 mb", "page-size", "4 kb", "parquet.page.row.count.limit", "5"));
        Schema.Builder schema = Schema.newBuilder()
                .column("part", DataTypes.INT())
                .column("id", textKeys ? DataTypes.STRING() : DataTypes.BIGINT())
                .column("amount", DataTypes.BIGINT())
                .partitionKeys("part");
        if (kind.keyed) {
            schema.primaryKey("part", "id").option("bucket", "2");
        }
        catalog.create(NAME, schema.options(options).build());
    }

    CatalogTable table() {
        return catalog.find(NAME).orElseThrow();
    }

    void play() throws Exception {
        commit(paimon().newBatchWriteBuilder(), write -> write(write, 120));
        note();
        for (int step = 0; step < 9; step++) {
            step(step);
            note();
        }
    }

    private void step(int step) throws Exception {
        switch (random.nextInt(11)) {
            case 0, 1 -> compact();
            case 2 -> overwrite();
            case 3 -> restore();
            case 4 -> catalog.alter(NAME, List.of(SchemaChange.addColumn("c" + step, DataTypes.STRING())));
            case 5 -> rescale();
            default -> commit(paimon().newBatchWriteBuilder(), write -> write(write, 1 + random.nextInt(8)));
        }
    }

    private void compact() throws Exception {
        if (kind.keyed || kind == Kind.BUCKETED_APPEND) {
            List<DataSplit> splits = paimon().newSnapshotReader().read().dataSplits();
            commit(paimon().newBatchWriteBuilder(), write -> {
                for (DataSplit split : splits) {
                    write.compact(split.partition(), split.bucket(), true);
                }
            });
        } else {
            ForeignWork.compactAppendTable(paimon());
        }
        if (kind == Kind.APPEND_WITH_VECTORS) {
            note();
            ForeignWork.deleteByVector(paimon(), random);
        }
    }

    /** Keeps most of a partition's rows, as a statement does. */
    private void overwrite() throws Exception {
        long part = random.nextInt(2);
        List<List<Object>> kept = rows().stream()
                .filter(row -> row.get(0).equals(part) && random.nextInt(10) > 0)
                .toList();
        rewrite(paimon().copy(Map.of("dynamic-partition-overwrite", "false")), Map.of("part", "" + part), kept);
    }

    private void rescale() throws Exception {
        if (kind.keyed && !rescaled) {
            List<List<Object>> kept =
                    rows().stream().filter(row -> random.nextInt(10) > 0).toList();
            catalog.alter(NAME, List.of(SchemaChange.setOption("bucket", "3")));
            rewrite(paimon().copy(Map.of("dynamic-partition-overwrite", "false")), Map.of(), kept);
            rescaled = true;
        }
    }

    private void rewrite(FileStoreTable table, Map<String, String> partition, List<List<Object>> kept)
            throws Exception {
        commit(table.newBatchWriteBuilder().withOverwrite(partition), write -> {
            for (List<Object> row : kept) {
                Long amount = random.nextInt(10) == 0 ? Long.valueOf(-1) : (Long) row.get(2);
                write.write(row(((Long) row.get(0)).intValue(), row.get(1), amount));
            }
        });
    }

    private void restore() throws Exception {
        if (!rescaled) {
            List<Long> ids = List.copyOf(states.tailMap(1L).keySet());
            try (TableCommitImpl commit = paimon().newCommit("restorer")) {
                commit.rollbackToAsLatest(Tag.fromJson(
                        paimon().snapshot(ids.get(random.nextInt(ids.size()))).toJson()));
            }
        }
    }

    private void write(BatchTableWrite write, int rows) throws Exception {
        for (int left = rows; left > 0; left--) {
            long id = random.nextInt(random.nextBoolean() ? 4 : 60);
            boolean blank = kind == Kind.PARTIAL_UPDATE && random.nextInt(3) == 0;
            InternalRow row =
                    row(random.nextInt(2), textKeys ? "k" + id : id, blank ? null : Long.valueOf(random.nextInt(5)));
            row.setRowKind(kind.keyed && random.nextInt(5) == 0 ? RowKind.DELETE : RowKind.INSERT);
            write.write(row);
        }
    }

    private InternalRow row(int part, Object id, Long amount) {
        GenericRow row = new GenericRow(table().paimon().rowType().getFieldCount());
        row.setField(0, part);
        row.setField(1, id instanceof String text ? BinaryString.fromString(text) : id);
        row.setField(2, amount);
        return row;
    }

    private void commit(BatchWriteBuilder builder, Writing writing) throws Exception {
        try (IOManager files = IOManager.create(scratch.toString());
                BatchTableWrite write = builder.newWrite();
                BatchTableCommit commit = builder.newCommit()) {
            write.withIOManager(files);
            writing.into(write);
            commit.commit(write.prepareCommit());
        }
    }

    private void note() {
        states.put(paimon().snapshotManager().latestSnapshotId(), rows());
    }

    private List<List<Object>> rows() {
        List<List<Object>> rows = new ArrayList<>();
        new TableRows(table(), Query.ALL).forEachWhile(() -> true, row -> rows.add(new ArrayList<>(row.subList(0, 3))));
        rows.sort(Comparator.comparing(Object::toString));
        return rows;
    }

    private FileStoreTable paimon() {
        return (FileStoreTable) table().paimon();
    }
}
