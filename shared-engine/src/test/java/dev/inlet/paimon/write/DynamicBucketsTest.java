package dev.inlet.paimon.write;

import static dev.inlet.paimon.write.TestTable.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.index.HashBucketAssigner;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.sink.RowPartitionKeyExtractor;
import org.apache.paimon.table.source.DataSplit;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeFamily;
import org.apache.paimon.types.DataTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One writer on the tables whose buckets depend on their keys. */
class DynamicBucketsTest {
    /** Holds about ten thousand narrow rows. */
    private static final long LITTLE_MEMORY = 1 << 20;

    @TempDir
    Path folder;

    private static Schema.Builder byDay(int targetRows) {
        return Schema.newBuilder()
                .column("id", DataTypes.INT())
                .column("day", DataTypes.INT())
                .column("note", DataTypes.STRING())
                .partitionKeys("day")
                .option("dynamic-bucket.target-row-num", Integer.toString(targetRows));
    }

    @Test
    void putsEveryKeyWherePaimonsAssignerWouldAndLeavesAnIndexThatItReads() throws Exception {
        TestTable table =
                TestTable.create(folder, byDay(4000).primaryKey("day", "id").build());
        Random random = new Random(1);
        List<GenericRow> rows = IntStream.range(0, 50_000)
                .mapToObj(i -> row(random.nextInt(15_000), random.nextInt(2), "n" + i))
                .toList();
        Map<String, Integer> paimons = assignedByPaimon(table.paimon(), rows);

        table.commit(table.write(0, LITTLE_MEMORY, rows.subList(0, 20_000)));
        table.commit(table.write(20_000, LITTLE_MEMORY, rows.subList(20_000, rows.size())));

        Map<String, Integer> ours = new HashMap<>();
        for (DataSplit split : table.paimon().newSnapshotReader().read().dataSplits()) {
            table.paimon().newRead().createReader(split).forEachRemaining(row -> assertThat(
                            ours.put(row.getInt(0) + "/" + row.getInt(1), split.bucket()))
                    .isNull());
        }
        assertThat(ours).isEqualTo(paimons).containsValue(3);
        List<GenericRow> reordered = new ArrayList<>(rows.subList(40_000, rows.size()));
        reordered.addAll(rows);
        assertThat(assignedByPaimon(table.paimon(), reordered)).isEqualTo(paimons);
    }

    @Test
    void opensNoMoreBucketsThanTheTableAllows() throws Exception {
        TestTable table = TestTable.create(
                folder,
                byDay(5).primaryKey("day", "id")
                        .option("dynamic-bucket.max-buckets", "3")
                        .build());
        List<GenericRow> rows =
                IntStream.range(0, 200).mapToObj(i -> row(i, i / 100, "n")).toList();

        table.load(rows);
        table.commit(table.write(200, TestTable.MEMORY, rows));

        assertThat(table.read()).isEqualTo(table.sortedText(rows));
        assertThat(table.paimon().newSnapshotReader().bucketEntries()).hasSize(6);
    }

    @Test
    void refusesAnIndexThatIsCutShortAndLeavesNoFile() throws Exception {
        TestTable table =
                TestTable.create(folder, byDay(2).primaryKey("day", "id").build());
        table.load(List.of(row(1, 1, "a"), row(2, 1, "a")));
        List<Path> before = table.storedFiles();
        Path index = before.stream()
                .filter(file -> file.getParent().endsWith("index"))
                .findAny()
                .orElseThrow();
        Files.write(index, Arrays.copyOf(Files.readAllBytes(index), Integer.BYTES));

        assertThatThrownBy(() -> table.write(2, TestTable.MEMORY, List.of(row(1, 1, "b"), row(2, 1, "b"))))
                .hasMessageContaining("is cut short");
        assertThat(table.storedFiles()).hasSameElementsAs(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"deduplicate", "partial-update", "first-row"})
    void aKeyLivesInOnePartitionOverManyRoundsAndWriters(String engine) throws Exception {
        TestTable table = TestTable.create(
                folder,
                byDay(2000).primaryKey("id").option("merge-engine", engine).build());
        Random random = new Random(2);
        Map<Integer, GenericRow> expected = new HashMap<>();
        long sequence = 0;
        for (int count : new int[] {22_000, 20, 600}) {
            List<GenericRow> rows = new ArrayList<>();
            for (int i = 0; i < count; i++) {
                GenericRow row = row(random.nextInt(12_000), random.nextInt(3), "n" + sequence + "." + i);
                rows.add(row);
                expected.merge(row.getInt(0), row, (old, next) -> switch (engine) {
                    case "deduplicate" -> next;
                    case "partial-update" -> row(next.getInt(0), old.getInt(1), next.getString(2));
                    default -> old;
                });
            }
            table.commit(table.write(sequence, LITTLE_MEMORY, rows));
            sequence += count;
        }
        if (engine.equals("first-row")) {
            table.compact();
        }

        assertThat(table.read()).isEqualTo(table.sortedText(List.copyOf(expected.values())));
        assertThat(table.paimon().newSnapshotReader().bucketEntries()).hasSizeBetween(6, 15);
    }

    static List<DataType> keyTypes() {
        return RandomTable.FLAT;
    }

    /** Partial updates keep the first partition, so a garbled value would show in the rows. */
    @ParameterizedTest(name = "{0}")
    @MethodSource("keyTypes")
    void findsKeysAndKeepsPartitionValuesOfEveryType(DataType type) throws Exception {
        TestTable table = TestTable.create(
                folder,
                Schema.newBuilder()
                        .column("id", type)
                        .column("place", type)
                        .column("note", DataTypes.INT())
                        .primaryKey("id")
                        .partitionKeys("place")
                        .option("merge-engine", "partial-update")
                        .option("partition.legacy-name", "false")
                        .build());
        RandomValues values = new RandomValues(new Random(3));
        Object id = values.of(type);
        Object place = type.is(DataTypeFamily.CHARACTER_STRING)
                ? "p"
                : type.is(DataTypeFamily.BINARY_STRING) ? new byte[] {'p'} : values.of(type);

        table.load(List.of(row(id, place, 1)));
        table.commit(table.write(1, TestTable.MEMORY, List.of(row(id, null, 2))));

        assertThat(table.read()).isEqualTo(table.sortedText(List.of(row(id, place, 2))));
    }

    private static Map<String, Integer> assignedByPaimon(FileStoreTable table, List<GenericRow> rows) {
        HashBucketAssigner assigner = new HashBucketAssigner(
                table.snapshotManager(),
                "test",
                table.store().newIndexFileHandler(),
                1,
                1,
                0,
                table.coreOptions().dynamicBucketTargetRowNum(),
                -1);
        RowPartitionKeyExtractor keys = new RowPartitionKeyExtractor(table.schema());
        Map<String, Integer> buckets = new HashMap<>();
        for (GenericRow row : rows) {
            BinaryRow partition = keys.partition(row);
            buckets.put(
                    row.getInt(0) + "/" + row.getInt(1),
                    assigner.assign(partition, keys.trimmedPrimaryKey(row).hashCode()));
        }
        return buckets;
    }
}
