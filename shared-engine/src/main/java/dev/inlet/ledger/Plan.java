package dev.inlet.ledger;

import dev.inlet.decode.Cut;
import dev.inlet.decode.Slice;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one generation of a batch is shared out. Each part has its own share of the batch's sequence range, in order.
 *
 * @param reading what the decoder decided when it cut the batch's one file; null if it has not been cut
 * @param exact whether the file is cut by reading all of it, because a guess at its boundaries was wrong
 * @param sharding null unless each part reads all the loads, and keeps the keys of its shard. Keys need no order among
 *     each other, so each such part has the whole sequence range.
 */
public record Plan(
        @Nullable String reading,
        boolean exact,
        List<Part> parts,
        @Nullable Sharding sharding) {
    /** All parts are kept in the batch's ledger item, so the parts of a very large file grow instead. */
    public static final int MAX_PARTS = 200;

    /** With {@code oneLoadAtATime} an attempt ends with its load, so that one which fails has one suspect. */
    public record Sharding(boolean oneLoadAtATime) {}

    public Plan(@Nullable String reading, boolean exact, List<Part> parts) {
        this(reading, exact, parts, null);
    }

    public static Plan sharded(int loads, int shards, Sequences sequences) {
        Part all = Part.fresh(0, loads, Slice.WHOLE, sequences);
        return new Plan(null, false, Collections.nCopies(shards, all), new Sharding(false));
    }

    /** Isolates the loads of a table whose parts cannot run side by side unless they are shards. */
    public static Plan loadByLoad(int loads, Sequences sequences) {
        return new Plan(null, false, whole(loads, sequences).parts(), new Sharding(true));
    }

    public boolean oneLoadAtATime() {
        return sharding != null && sharding.oneLoadAtATime();
    }

    /** One part for all the loads. */
    public static Plan whole(int loads, Sequences sequences) {
        return new Plan(null, false, List.of(Part.fresh(0, loads, Slice.WHOLE, sequences)));
    }

    /** One part for the batch's one file, whose holder is to cut it exactly. */
    public static Plan toCutExactly(Sequences sequences) {
        return new Plan(null, true, whole(1, sequences).parts());
    }

    /** One part for each slice of the batch's one file. */
    public Plan sliced(Cut cut, Sequences sequences) {
        List<Part> parts = new ArrayList<>();
        long share = sequences.size() / cut.slices().size();
        for (Slice slice : cut.slices()) {
            long first = sequences.first() + share * parts.size();
            parts.add(Part.fresh(0, 1, slice, new Sequences(first, first + share)));
        }
        return new Plan(cut.reading(), exact, List.copyOf(parts));
    }

    /** One part for each load. Half of the range is shared equally, and half by size. */
    public static Plan isolated(List<Load> loads, Sequences sequences) {
        long bytes = loads.stream().mapToLong(load -> load.source().size()).sum();
        long forEachLoad = sequences.size() / 2 / loads.size();
        long forEachByte = sequences.size() / 2 / Math.max(1, bytes);
        List<Part> parts = new ArrayList<>();
        long first = sequences.first();
        for (Load load : loads) {
            long end = first + forEachLoad + forEachByte * load.source().size();
            parts.add(Part.fresh(parts.size(), parts.size() + 1, Slice.WHOLE, new Sequences(first, end)));
            first = end;
        }
        return new Plan(null, false, List.copyOf(parts));
    }

    /** Shares out a compaction's tasks, in their order: a part ends once it has about so much weight. */
    public static Plan shared(List<Long> weights, long partWeight) {
        long share =
                Math.max(partWeight, weights.stream().mapToLong(Long::longValue).sum() / (MAX_PARTS - 1) + 1);
        List<Part> parts = new ArrayList<>();
        int first = 0;
        long weight = 0;
        for (int task = 0; task < weights.size(); task++) {
            weight += weights.get(task);
            if (weight >= share || task == weights.size() - 1) {
                parts.add(Part.fresh(first, task + 1, Slice.WHOLE, Sequences.NONE));
                first = task + 1;
                weight = 0;
            }
        }
        return new Plan(null, false, List.copyOf(parts));
    }
}
