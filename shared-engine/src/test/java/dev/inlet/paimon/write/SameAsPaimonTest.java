package dev.inlet.paimon.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlet.paimon.layout.FixedBuckets;
import dev.inlet.paimon.write.block.BlockLoader;
import dev.inlet.paimon.write.block.Form;
import dev.inlet.rows.RowBatch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.paimon.data.BinarySection;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.predicate.Predicate;
import org.apache.paimon.predicate.PredicateBuilder;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.stats.SimpleStats;
import org.apache.paimon.table.BucketMode;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.sink.BatchTableWrite;
import org.apache.paimon.table.sink.CommitMessage;
import org.apache.paimon.table.sink.CommitMessageImpl;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.RowType;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Gives random tables and rows to inlet's writer and to Paimon's. {@code -Dinlet.seeds=N} tries more of them. */
class SameAsPaimonTest {
    @TempDir
    Path folder;

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("inlet.seeds", 50));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void writesWhatPaimonWrites(long seed) throws Exception {
        Random random = new Random(new SplittableRandom(seed).nextLong());
        RandomTable source = new RandomTable(random);
        Schema schema = source.schema();
        TestTable ours = TestTable.create(folder, schema);
        TestTable theirs = TestTable.create(folder, schema);
        List<GenericRow> first = source.rows(1 + random.nextInt(seed % 8 == 0 ? 50_000 : 1500));

        List<CommitMessage> written = ours.write(0, TestTable.MEMORY, first);
        List<CommitMessage> expected = theirs.writeWithPaimon(first);
        assertThat(describe(written, ours)).as("%s", schema).isEqualTo(describe(expected, theirs));
        ours.commit(written);
        theirs.commit(expected);

        // With so little memory, buckets are written several times over.
        List<GenericRow> second = source.rows(random.nextInt(seed % 8 == 1 ? 20_000 : 300));
        ours.commit(ours.write(first.size(), 1 << 20, second));
        theirs.commit(theirs.writeWithPaimon(second));
        List<String> rows = theirs.read();
        assertThat(ours.read()).as("%s", schema).isEqualTo(rows);
        for (Predicate filter : filters(ours.paimon().rowType(), first, random)) {
            assertThat(ours.read(filter)).as("%s of %s", filter, schema).isEqualTo(theirs.read(filter));
        }

        if (ours.paimon().bucketMode() == BucketMode.HASH_FIXED) {
            ours.compact();
            assertThat(ours.read()).as("compacted %s", schema).isEqualTo(rows);
        }
    }

    static List<DataType> keyTypes() {
        return RandomTable.FLAT;
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("keyTypes")
    void choosesPaimonsBucketForEveryTypeAndForNull(DataType type) throws Exception {
        Schema schema = Schema.newBuilder()
                .column("a", type)
                .column("b", type)
                .option("bucket-key", "a,b")
                .option("bucket", "1000")
                .build();
        FileStoreTable table = TestTable.create(folder, schema).paimon();
        RandomValues values = new RandomValues(new Random(1));
        List<GenericRow> rows = IntStream.range(0, 300)
                .mapToObj(i -> GenericRow.of(i % 3 == 0 ? null : values.of(type), i % 5 == 0 ? null : values.of(type)))
                .toList();
        BlockLoader loader = new BlockLoader(table.rowType());
        try (BufferAllocator allocator = new RootAllocator();
                RowBatch batch = Batches.of(allocator, table.rowType(), rows, 1)) {
            loader.load(batch, 0, rows.size());
        }

        int[] buckets = new int[rows.size()];
        new FixedBuckets(table).choose(loader.block(), buckets);

        try (BatchTableWrite paimon = table.newBatchWriteBuilder().newWrite()) {
            assertThat(buckets)
                    .isEqualTo(rows.stream().mapToInt(paimon::getBucket).toArray());
        }
    }

    private static List<Predicate> filters(RowType type, List<GenericRow> rows, Random random) {
        PredicateBuilder builder = new PredicateBuilder(type);
        List<Predicate> filters = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            int column = random.nextInt(type.getFieldCount());
            Object value = rows.get(random.nextInt(rows.size())).getField(column);
            if (Form.of(type.getTypeAt(column)) != Form.NESTED) {
                filters.add(
                        value == null
                                ? builder.isNull(column)
                                : switch (random.nextInt(3)) {
                                    case 0 -> builder.equal(column, value);
                                    case 1 -> builder.lessThan(column, value);
                                    default -> builder.greaterOrEqual(column, value);
                                });
            }
        }
        return filters;
    }

    /** Everything that a manifest says of each file, but for its name, size and time. */
    private static List<String> describe(List<CommitMessage> messages, TestTable table) {
        List<String> files = new ArrayList<>();
        for (CommitMessage message : messages) {
            String bucket =
                    table.paimon().store().pathFactory().relativeBucketPath(message.partition(), message.bucket())
                            + " of " + message.totalBuckets() + " " + hex(message.partition());
            for (DataFileMeta file :
                    ((CommitMessageImpl) message).newFilesIncrement().newFiles()) {
                files.add(bucket + describe(file));
            }
        }
        files.sort(null);
        return files;
    }

    private static String describe(DataFileMeta file) {
        return Arrays.asList(
                        file.fileName().replaceAll("[-0-9a-f]{38,}", ""),
                        file.rowCount(),
                        file.deleteRowCount(),
                        file.level(),
                        file.schemaId(),
                        file.fileSource(),
                        file.minSequenceNumber(),
                        file.maxSequenceNumber(),
                        file.extraFiles(),
                        file.writeCols(),
                        file.valueStatsCols(),
                        "keys " + hex(file.minKey()) + " to " + hex(file.maxKey()),
                        "key statistics " + describe(file.keyStats()),
                        "value statistics " + describe(file.valueStats()))
                .toString();
    }

    private static String describe(SimpleStats stats) {
        return hex(stats.minValues()) + " to " + hex(stats.maxValues()) + ", nulls " + hex(stats.nullCounts());
    }

    private static String hex(BinarySection bytes) {
        return HexFormat.of().formatHex(bytes.toBytes());
    }
}
