package dev.inlet.decode.fit;

import dev.inlet.decode.value.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads a header that writes the table's names as words, such as {@code Order Id}. It comes after every other way to
 * match, and is for headers only: JSON does not say beforehand whether a file has both {@code orderId} and {@code order_id}.
 */
final class Rewording {
    private final NameIndex columns;
    private final List<String> known;
    private @Nullable Map<String, List<String>> byWords;

    /** @param known every name that feeds a column */
    Rewording(NameIndex columns, List<String> known) {
        this.columns = columns;
        this.known = known;
    }

    /** The known names that have the same words. */
    List<String> alike(String name) {
        if (byWords == null) {
            byWords = known.stream().distinct().collect(Collectors.groupingBy(Names::words));
        }
        return byWords.getOrDefault(Names.words(name), List.of());
    }

    /** The header, with the table's spelling for each name that feeds nothing as it is. */
    List<String> of(List<String> header, Predicate<String> feeds) {
        if (header.stream().allMatch(feeds)) {
            return header;
        }
        Set<String> taken = header.stream().filter(feeds).map(this::meaning).collect(Collectors.toSet());
        Set<String> reworded = new HashSet<>();
        List<String> result = new ArrayList<>();
        for (String name : header) {
            List<String> free = feeds.test(name)
                    ? List.of()
                    : alike(name).stream()
                            .filter(other -> !taken.contains(meaning(other)))
                            .toList();
            if (free.stream().map(this::meaning).distinct().count() > 1
                    || (!free.isEmpty() && !reworded.add(meaning(free.get(0))))) {
                throw Misfits.ambiguousName(name).in(name);
            }
            result.add(free.isEmpty() ? name : free.get(0));
        }
        return result;
    }

    /** The same for a column's name and its former ones. */
    private String meaning(String name) {
        int column = columns.find(name).column();
        return column < 0 ? "field " + Names.fold(name) : "column " + column;
    }
}
