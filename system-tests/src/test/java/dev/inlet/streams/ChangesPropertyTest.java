package dev.inlet.streams;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlet.decode.Slice;
import dev.inlet.local.FolderStore;
import dev.inlet.paimon.PaimonCatalog;
import dev.inlet.paimon.SnapshotMark;
import dev.inlet.paimon.change.ChangePlan;
import dev.inlet.paimon.change.ChangeRange;
import dev.inlet.paimon.change.StreamType;
import dev.inlet.port.CatalogTable;
import dev.inlet.read.BlobValues;
import dev.inlet.read.ChangeCursor;
import dev.inlet.read.ChangeRows;
import dev.inlet.read.Selection;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.apache.paimon.Snapshot;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.table.FileStoreTable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Whatever Paimon's own writer does to a table, a range's changes take what Paimon read before to what it reads after. */
class ChangesPropertyTest {
    private static final int ROUNDS = Integer.getInteger("inlet.streams.rounds", 1);

    private record Change(String kind, List<Object> row, long snapshot) {}

    @TempDir
    Path folder;

    private RandomHistory history;
    private Random random;

    @ParameterizedTest
    @EnumSource
    void changesLeadFromOneStateToTheOther(RandomHistory.Kind kind) throws Exception {
        for (int round = 0; round < ROUNDS; round++) {
            long seed = 7919L * round + kind.name().hashCode();
            random = new Random(seed);
            history = new RandomHistory(
                    new PaimonCatalog(new FolderStore(folder.resolve("home" + round)), Map.of()), folder, kind, random);
            history.play();
            List<Long> ids = List.copyOf(history.states.keySet());
            int middle = 1 + random.nextInt(ids.size() - 1);
            long last = ids.get(ids.size() - 1);
            try {
                check(kind, ids.get(1), last);
                check(kind, ids.get(random.nextInt(middle)), ids.get(middle));
                assertThat(apply(List.of(), read(StreamType.MIN_DELTA, last, last, true)))
                        .containsExactlyInAnyOrderElementsOf(history.states.get(last));
            } catch (AssertionError | RuntimeException failure) {
                throw new AssertionError("Seed " + seed, failure);
            }
        }
    }

    private void check(RandomHistory.Kind kind, long from, long to) {
        List<List<Object>> before = history.states.get(from);
        List<Change> net = read(StreamType.MIN_DELTA, from, to, false);
        assertThat(apply(before, net)).containsExactlyInAnyOrderElementsOf(history.states.get(to));
        assertThat(rowsOf(net, "insert", "update_after")).noneMatch(rowsOf(net, "delete", "update_before")::contains);
        if (kind.keyed) {
            assertThat(rowsOf(net, "insert", "update_after", "delete").stream().map(row -> row.subList(0, 2)))
                    .doesNotHaveDuplicates();
        }

        List<Change> detail = read(StreamType.DETAIL, from, to, false);
        assertThat(detail.stream().map(Change::snapshot)).isSorted().noneMatch(this::isCompaction);
        history.states.subMap(from, false, to, true).forEach((id, rows) -> assertThat(apply(
                        before,
                        detail.stream().filter(change -> change.snapshot <= id).toList()))
                .as("after snapshot %d", id)
                .containsExactlyInAnyOrderElementsOf(rows));
        assertThat(read(StreamType.APPEND_ONLY, from, to, false))
                .containsExactlyInAnyOrderElementsOf(detail.stream()
                        .filter(change -> change.kind.equals("insert"))
                        .toList());
        checkSlices(rows(random.nextBoolean() ? StreamType.MIN_DELTA : StreamType.DETAIL, from, to, false));
    }

    /** Cut up, and broken off at any row, it gives the same as in one piece. */
    private void checkSlices(ChangeRows rows) {
        List<String> whole = new ArrayList<>();
        readSome(rows, Slice.WHOLE, Integer.MAX_VALUE, whole);
        List<String> pieces = new ArrayList<>();
        for (Slice slice : rows.cut(Optional.empty(), 3)) {
            readSome(rows, readSome(rows, slice, random.nextInt(6), pieces), Integer.MAX_VALUE, pieces);
        }
        assertThat(pieces).isEqualTo(whole);
    }

    private static Slice readSome(ChangeRows rows, Slice slice, int most, List<String> into) {
        try (ChangeCursor cursor = rows.open(Optional.empty(), slice)) {
            ChangeRows.Row row;
            for (int left = most; left > 0 && (row = cursor.next()) != null; left--) {
                Object id = InternalRow.createFieldGetter(rows.columns().get(1).type(), 1)
                        .getFieldOrNull(row.values());
                into.add(row.kind() + " " + row.values().getInt(0) + " " + id + " " + row.snapshot());
            }
            return cursor.rest();
        }
    }

    private static List<List<Object>> apply(List<List<Object>> before, List<Change> changes) {
        List<List<Object>> rows = new ArrayList<>(before);
        for (Change change : changes) {
            if (change.kind.equals("insert") || change.kind.equals("update_after")) {
                rows.add(change.row);
            } else {
                assertThat(rows.remove(change.row))
                        .as("%s takes back a row that is there", change)
                        .isTrue();
            }
        }
        return rows;
    }

    private static List<List<Object>> rowsOf(List<Change> changes, String... kinds) {
        return changes.stream()
                .filter(change -> List.of(kinds).contains(change.kind))
                .map(Change::row)
                .toList();
    }

    private boolean isCompaction(long id) {
        return ((FileStoreTable) history.table().paimon()).snapshot(id).commitKind() == Snapshot.CommitKind.COMPACT;
    }

    private List<Change> read(StreamType type, long from, long to, boolean initial) {
        List<Change> changes = new ArrayList<>();
        rows(type, from, to, initial)
                .forEachWhile(
                        () -> true,
                        BlobValues.REFUSED,
                        row -> changes.add(
                                new Change((String) row.get(row.size() - 2), new ArrayList<>(row.subList(0, 3)), (Long)
                                        row.get(row.size() - 1))));
        return changes;
    }

    private ChangeRows rows(StreamType type, long from, long to, boolean initial) {
        CatalogTable table = history.table();
        long unitBytes = random.nextBoolean() ? 2500 : 1 << 20;
        ChangeRange range = new ChangeRange(
                type, new SnapshotMark(from, ""), new SnapshotMark(to, ""), initial, table.schemaId(), unitBytes);
        return new ChangeRows(new ChangePlan(table, range, () -> {}), Selection.ALL);
    }
}
