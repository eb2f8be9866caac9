package dev.inlet.local;

import dev.inlet.ledger.Names;
import dev.inlet.port.Ledger;
import dev.inlet.port.LedgerLimits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** A ledger that lasts as long as its process, for loads that are only practice. */
public final class MemoryLedger implements Ledger {
    private final Map<String, NavigableMap<String, Item>> partitions = new HashMap<>();
    private final int pageItems;

    /** Takes the most items that a page of a range holds. */
    public MemoryLedger(int pageItems) {
        this.pageItems = pageItems;
    }

    @Override
    public synchronized Optional<Item> get(Key key) {
        LedgerLimits.check(key);
        return Optional.ofNullable(partition(key.partition()).get(key.sort()));
    }

    @Override
    public synchronized Page range(Range range) {
        LedgerLimits.check(range);
        if (Names.ORDER.compare(range.first(), range.last()) > 0) {
            return new Page(List.of(), false);
        }
        NavigableMap<String, Item> within =
                partition(range.partition()).subMap(range.first(), true, range.last(), true);
        List<Item> items = new ArrayList<>();
        long bytes = 0;
        for (Item item : (range.reverse() ? within.descendingMap() : within).values()) {
            if (items.size() == Math.min(range.limit(), pageItems) || bytes >= MAX_PAGE_BYTES) {
                return new Page(items, true);
            }
            items.add(item);
            bytes += LedgerLimits.sizeOf(item);
        }
        return new Page(items, false);
    }

    @Override
    public synchronized Outcome transact(List<Write> writes) {
        LedgerLimits.check(writes);
        if (!writes.stream().allMatch(this::conditionHolds)) {
            return Outcome.REFUSED;
        }
        for (Write write : writes) {
            if (write instanceof Write.Put put) {
                partition(write.key().partition()).put(write.key().sort(), put.item());
            } else if (write instanceof Write.Delete) {
                partition(write.key().partition()).remove(write.key().sort());
            }
        }
        return Outcome.APPLIED;
    }

    private boolean conditionHolds(Write write) {
        Optional<String> version = get(write.key()).map(Item::version);
        return write.condition() instanceof Condition.AtVersion at
                ? version.equals(Optional.of(at.version()))
                : write.condition() instanceof Condition.Always || version.isEmpty();
    }

    private NavigableMap<String, Item> partition(String name) {
        return partitions.computeIfAbsent(name, absent -> new TreeMap<>(Names.ORDER));
    }
}
