package dev.inlet.decode;

import dev.inlet.decode.spell.Clues;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What has been learned by reading a whole file, which is worth handing to its slices. Each is null until something
 * needs it. A slice that needs one that it was not given reads the file itself, and so finds the same.
 */
final class Findings {
    private static final String VERSION = "2";
    private static final int MOST_CHARS = 60_000;

    @Nullable
    Boolean windows1252;

    @Nullable
    Clues clues;

    /** The ids of the columns that the table insists on, and that no record has. */
    @Nullable
    Set<Integer> lacking;

    /** Reads {@link #reading}. Any other version is as good as none. */
    static Findings of(String reading) {
        Findings findings = new Findings();
        String[] words = reading.split(" ", -1);
        if (!words[0].equals(VERSION)) {
            return findings;
        }
        findings.windows1252 = words[1].equals("?") ? null : Boolean.valueOf(words[1]);
        findings.lacking = words[2].equals("?")
                ? null
                : Arrays.stream(words[2].split(",", -1))
                        .filter(id -> !id.isEmpty())
                        .map(Integer::valueOf)
                        .collect(Collectors.toSet());
        if (words.length > 3) {
            Clues clues = new Clues();
            for (int i = 4; i + 1 < words.length; i += 2) {
                clues.byColumn().put(Integer.valueOf(words[i]), Integer.valueOf(words[i + 1]));
            }
            findings.clues = clues;
        }
        return findings;
    }

    String reading() {
        String ids =
                lacking == null ? "?" : lacking.stream().map(String::valueOf).collect(Collectors.joining(","));
        String start = VERSION + " " + (windows1252 == null ? "?" : windows1252) + " " + ids;
        if (clues == null) {
            return start;
        }
        StringBuilder all = new StringBuilder(start).append(" clues");
        for (Map.Entry<Integer, Integer> column : clues.byColumn().entrySet()) {
            all.append(' ').append(column.getKey()).append(' ').append(column.getValue());
        }
        return all.length() <= MOST_CHARS ? all.toString() : start;
    }
}
