package dev.inlet.decode.csv;

import dev.inlet.decode.spell.SpelledNumber;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds up the columns of a small file, with either decimal mark, to tell a row of totals from a row that is called Total. */
final class Sums {
    private static final double ROUNDING = 0.001;

    private final double[] withPoints;
    private final double[] withCommas;

    Sums(int columns) {
        withPoints = new double[columns];
        withCommas = new double[columns];
    }

    void add(List<String> cells) {
        for (int i = 0; i < Math.min(cells.size(), withPoints.length); i++) {
            SpelledNumber number = SpelledNumber.read(cells.get(i));
            if (number != null) {
                withPoints[i] += real(number.withPoint());
                withCommas[i] += real(number.withComma());
            }
        }
    }

    /** Whether some cell holds the sum of its column. */
    boolean areIn(List<String> cells) {
        for (int i = 0; i < Math.min(cells.size(), withPoints.length); i++) {
            SpelledNumber number = SpelledNumber.read(cells.get(i));
            if (number != null
                    && (near(number.withPoint(), withPoints[i]) || near(number.withComma(), withCommas[i]))) {
                return true;
            }
        }
        return false;
    }

    private static boolean near(@Nullable BigDecimal given, double sum) {
        return sum != 0 && Math.abs(real(given) - sum) <= Math.abs(sum) * ROUNDING;
    }

    private static double real(@Nullable BigDecimal number) {
        return number == null ? 0 : number.doubleValue();
    }
}
