package dev.inlet.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlet.command.Changelog;
import dev.inlet.ledger.LoadState;
import dev.inlet.protocol.Crossing.Buckets;
import dev.inlet.protocol.Crossing.Engine;
import dev.inlet.protocol.Crossing.Producer;
import dev.inlet.table.InvalidTable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.disk.IOManager;
import org.apache.paimon.fs.local.LocalFileIO;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.schema.SchemaManager;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.FileStoreTableFactory;
import org.apache.paimon.table.Table;
import org.apache.paimon.table.sink.BatchTableCommit;
import org.apache.paimon.table.sink.BatchTableWrite;
import org.apache.paimon.table.sink.BatchWriteBuilder;
import org.apache.paimon.types.RowKind;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Feeds the same files to inlet on several writers and to one plain Paimon writer, in each {@link Crossing}. {@code
 * -Dinlet.cross.every=1} runs them all, {@code -Dinlet.cross.only=REGEX} picks among those by name, and {@code -Dinlet.cross.seed=N} draws other files.
 */
class MergeCrossTest {
    private static final int KEYS = 40;

    @TempDir
    Path folder;

    private final Set<Integer> seen = new HashSet<>();

    static Stream<Crossing> crossings() {
        List<Crossing> all = Crossing.all();
        int every = Integer.getInteger("inlet.cross.every", 22);
        Pattern only = Pattern.compile(System.getProperty("inlet.cross.only", ""));
        // In a replay of postponed rows, this one has the deletes compacted before the other rows are written.
        Crossing always = new Crossing(Buckets.POSTPONE, Engine.REMOVING, Producer.LOOKUP, "orc");
        return IntStream.range(0, all.size())
                .filter(i -> i % every == 0 || all.get(i).equals(always))
                .mapToObj(all::get)
                .filter(crossing -> only.matcher(crossing.toString()).find());
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("crossings")
    void rowsAndChangelogAreThoseOfOnePlainWriter(Crossing crossing) throws Exception {
        Random random = new Random(crossing.toString().hashCode() + Long.getLong("inlet.cross.seed", 0));
        try (Rig rig = new Rig(folder.resolve("home"))) {
            if (paimonForbids(crossing.schema())) {
                assertThatThrownBy(() -> rig.apply(crossing.tableFile())).isInstanceOf(InvalidTable.class);
                return;
            }
            rig.apply(crossing.tableFile()).set(settings -> settings.withPartBytes(400));
            FileStoreTable plain = create("plain", crossing.plainSchema());
            for (int wave = 0; wave < 2; wave++) {
                long ours = latest(rig.paimon());
                long theirs = latest(plain);
                // The small files share a batch, and the large one is cut.
                for (int size : new int[] {6, 8, 60, 10}) {
                    List<GenericRow> rows = changes(crossing, size, random);
                    rig.stageText(wave + "/" + size + ".csv", csv(rows));
                    writePlainly(plain, rows, crossing.engine() == Engine.REMOVING);
                }
                commit(plain, write -> write.compact(BinaryRow.EMPTY_ROW, 0, true));
                rig.worker().sweep();
                new SideBySide(rig, random).workOffCompactingLast();

                assertThat(rig.loads()).allMatch(load -> load.state() == LoadState.LOADED);
                assertThat(standing(rig.paimon())).isNotEmpty().isEqualTo(standing(plain));
                compare(crossing, Changelog.of(rig.paimon(), ours), Changelog.of(plain, theirs));
            }
            assertThat(rig.faults()).isEmpty();
        }
    }

    private static void compare(Crossing crossing, List<String> ours, List<String> theirs) {
        assertThat(theirs.isEmpty()).isEqualTo(crossing.producer() == Producer.NONE);
        // A key that moves is deleted and inserted. So is one that comes back to another bucket, or within a replay.
        boolean removing = crossing.engine() == Engine.REMOVING;
        boolean deletesMore =
                switch (crossing.buckets()) {
                    case KEY_DYNAMIC -> removing || crossing.engine() == Engine.DEDUPLICATE;
                    case POSTPONE -> removing && crossing.producer() != Producer.INPUT;
                    case FIXED, HASH_DYNAMIC -> false;
                };
        // Paimon sorts the input of each flush by sequence.field, and writers flush at different rows.
        boolean resorted = crossing.engine() == Engine.SEQUENCE_FIELD && crossing.producer() == Producer.INPUT;
        if (!deletesMore && !resorted) {
            assertThat(byKey(ours)).isEqualTo(byKey(theirs));
        } else if (crossing.producer() == Producer.INPUT) {
            assertThat(additions(ours)).isEqualTo(additions(theirs));
        } else {
            assertThat(balance(ours)).isEqualTo(balance(theirs));
        }
    }

    private static Map<String, List<String>> byKey(List<String> changes) {
        return changes.stream()
                .collect(Collectors.groupingBy(change -> change.split(",", 3)[1], TreeMap::new, Collectors.toList()));
    }

    private static List<String> additions(List<String> changes) {
        return changes.stream()
                .filter(change -> change.startsWith("+"))
                .sorted()
                .toList();
    }

    /** How often each row is added, less how often it is taken back. */
    private static Map<String, Integer> balance(List<String> changes) {
        Map<String, Integer> balance = new TreeMap<>();
        changes.forEach(change -> balance.merge(change.substring(3), change.startsWith("+") ? 1 : -1, Integer::sum));
        balance.values().removeIf(count -> count == 0);
        return balance;
    }

    /** Whether a row was last inserted or updated, and whether its delete still shows, depends on the compactions. */
    private static List<String> standing(Table table) {
        return additions(Changelog.state(table)).stream()
                .map(row -> row.substring(3))
                .sorted()
                .toList();
    }

    private List<GenericRow> changes(Crossing crossing, int count, Random random) {
        Engine engine = crossing.engine();
        boolean deletes = engine == Engine.DEDUPLICATE || engine == Engine.REMOVING || engine == Engine.FIRST_ROW;
        List<GenericRow> rows = new ArrayList<>();
        while (rows.size() < count) {
            int id = random.nextInt(KEYS);
            int partition = crossing.movesKeys() ? random.nextInt(2) : id % 2;
            RowKind kind = seen.add(id) ? RowKind.INSERT : RowKind.UPDATE_AFTER;
            if (deletes && random.nextInt(8) == 0) {
                rows.add(GenericRow.ofKind(RowKind.DELETE, id, partition, null, null, null));
                continue;
            }
            if (engine == Engine.AGGREGATION && kind == RowKind.UPDATE_AFTER) {
                rows.add(GenericRow.ofKind(RowKind.UPDATE_BEFORE, id, partition, random.nextInt(100), null, null));
            }
            Integer a = random.nextInt(3) == 0 ? null : random.nextInt(100);
            BinaryString b = random.nextInt(3) == 0 ? null : BinaryString.fromString("b" + random.nextInt(100));
            rows.add(GenericRow.ofKind(kind, id, partition, a, b, random.nextInt(6)));
        }
        return rows;
    }

    private static String csv(List<GenericRow> rows) {
        StringBuilder csv = new StringBuilder("op,id,p,a,b,v\n");
        for (GenericRow row : rows) {
            csv.append(row.getRowKind().shortString());
            for (int i = 0; i < row.getFieldCount(); i++) {
                csv.append(',').append(Objects.toString(row.getField(i), ""));
            }
            csv.append('\n');
        }
        return csv.toString();
    }

    /** @param deletesEndACommit keeps Paimon from merging a delete with the key's next row, and so forgetting it */
    private void writePlainly(FileStoreTable table, List<GenericRow> rows, boolean deletesEndACommit) throws Exception {
        int start = 0;
        for (int end = 1; end <= rows.size(); end++) {
            if (end == rows.size() || (deletesEndACommit && rows.get(end - 1).getRowKind() == RowKind.DELETE)) {
                List<GenericRow> some = rows.subList(start, end);
                commit(table.copy(Map.of("write-only", "true")), write -> {
                    for (GenericRow row : some) {
                        write.write(row);
                    }
                });
                start = end;
            }
        }
    }

    private interface Writing {
        void to(BatchTableWrite write) throws Exception;
    }

    private void commit(FileStoreTable table, Writing writing) throws Exception {
        BatchWriteBuilder builder = table.newBatchWriteBuilder();
        try (IOManager scratch = IOManager.create(folder.toString());
                BatchTableWrite write = builder.newWrite();
                BatchTableCommit commit = builder.newCommit()) {
            write.withIOManager(scratch);
            writing.to(write);
            commit.commit(write.prepareCommit());
        }
    }

    private boolean paimonForbids(Schema schema) throws Exception {
        try {
            create("trial", schema);
            return false;
        } catch (RuntimeException forbidden) {
            return true;
        }
    }

    private FileStoreTable create(String name, Schema schema) throws Exception {
        var location = new org.apache.paimon.fs.Path(folder.resolve(name).toString());
        LocalFileIO io = LocalFileIO.create();
        return FileStoreTableFactory.create(io, location, new SchemaManager(io, location).createTable(schema));
    }

    private static long latest(Table table) {
        return table.latestSnapshot().map(snapshot -> snapshot.id()).orElse(0L);
    }
}
