package dev.inlet.decode.csv;

import dev.inlet.decode.spell.SpelledNumber;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Adds up the columns of a small file, with either decimal mark, to tell a row of totals from a row that is called Total. */
final class Sums {
    private static final double ROUNDING = 0.001;
    private static final Pattern SIGNS = Pattern.compile("[%\\p{Sc}]");

    private final double[] withPoints;
    private final double[] withCommas;
    private final boolean[] gaps;

    Sums(int columns) {
        withPoints = new double[columns];
        withCommas = new double[columns];
        gaps = new boolean[columns];
    }

    void add(List<String> cells) {
        for (int i = 0; i < Math.min(cells.size(), withPoints.length); i++) {
            gaps[i] |= cells.get(i).isEmpty();
            SpelledNumber number = amount(cells.get(i));
            if (number != null) {
                withPoints[i] += real(number.withPoint());
                withCommas[i] += real(number.withComma());
            }
        }
    }

    /** Whether a cell is empty in a column that every row so far has filled. */
    boolean hasNewGap(List<String> cells) {
        return IntStream.range(0, Math.min(cells.size(), gaps.length))
                .anyMatch(i -> cells.get(i).isEmpty() && !gaps[i]);
    }

    /** Whether some cell holds the sum of its column. */
    boolean areIn(List<String> cells) {
        for (int i = 0; i < Math.min(cells.size(), withPoints.length); i++) {
            SpelledNumber number = amount(cells.get(i));
            if (number != null
                    && (near(number.withPoint(), withPoints[i]) || near(number.withComma(), withCommas[i]))) {
                return true;
            }
        }
        return false;
    }

    private static @Nullable SpelledNumber amount(String cell) {
        return SpelledNumber.read(SIGNS.matcher(cell).replaceAll(""));
    }

    private static boolean near(@Nullable BigDecimal given, double sum) {
        return sum != 0 && Math.abs(real(given) - sum) <= Math.abs(sum) * ROUNDING;
    }

    private static double real(@Nullable BigDecimal number) {
        return number == null ? 0 : number.doubleValue();
    }
}
