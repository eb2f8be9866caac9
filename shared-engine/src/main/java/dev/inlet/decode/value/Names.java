package dev.inlet.decode.value;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** How names of columns are compared and made up. */
public final class Names {
    private static final String STAND_IN = "column_";

    private static final Pattern WORD_BREAK =
            Pattern.compile("(?<=[\\p{L}\\p{N}])[-_\\s]++(?=[\\p{L}\\p{N}])|(?<=\\p{Ll})(?=\\p{Lu})");

    private Names() {}

    /** What is left of a name when case, outer spaces and the composition of accents do not count. */
    public static String fold(String name) {
        return Normalizer.normalize(strip(name), Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
    }

    /** The same for {@code Order Id}, {@code order-id}, {@code OrderID} and {@code order_id}, but not for {@code _order_id}. */
    public static String words(String name) {
        return fold(WORD_BREAK
                .matcher(Normalizer.normalize(strip(name), Normalizer.Form.NFKC))
                .replaceAll("_"));
    }

    /** Without outer spaces, no-break ones too. */
    public static String strip(String text) {
        int from = 0;
        int to = text.length();
        while (from < to && isSpace(text.charAt(from))) {
            from++;
        }
        while (to > from && isSpace(text.charAt(to - 1))) {
            to--;
        }
        return text.substring(from, to);
    }

    private static boolean isSpace(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == 0xFEFF;
    }

    /** The name of a column that has none, by its position from 0. */
    public static String standIn(int position) {
        return STAND_IN + (position + 1);
    }

    public static boolean isStandIn(String name) {
        return name.startsWith(STAND_IN)
                && name.length() > STAND_IN.length()
                && name.chars().skip(STAND_IN.length()).allMatch(Character::isDigit);
    }
}
