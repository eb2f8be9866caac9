package dev.inlet.cli;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The value of {@code --since}, and ages. */
final class Since {
    private static final Pattern AGO = Pattern.compile("(\\d{1,5}) ?([smhd])");
    private static final Map<String, ChronoUnit> UNITS =
            Map.of("s", ChronoUnit.SECONDS, "m", ChronoUnit.MINUTES, "h", ChronoUnit.HOURS, "d", ChronoUnit.DAYS);

    private Since() {}

    /** Reads an age such as {@code 12h}. */
    static Optional<Duration> age(String text) {
        Matcher age = AGO.matcher(text);
        return age.matches()
                ? Optional.of(Duration.of(Long.parseLong(age.group(1)), UNITS.get(age.group(2))))
                : Optional.empty();
    }

    /** An age in the largest unit that it is a whole number of. */
    static String spell(Duration age) {
        long seconds = age.toSeconds();
        String unit = Stream.of("d", "h", "m")
                .filter(name -> seconds % secondsIn(name) == 0)
                .findFirst()
                .orElse("s");
        return seconds / secondsIn(unit) + unit;
    }

    private static long secondsIn(String unit) {
        return Objects.requireNonNull(UNITS.get(unit)).getDuration().toSeconds();
    }

    static Instant parse(String text, Instant now) {
        Optional<Duration> ago = age(text);
        if (ago.isPresent()) {
            return now.minus(ago.get());
        }
        try {
            if (!text.contains(":")) {
                return LocalDate.parse(text).atStartOfDay().toInstant(ZoneOffset.UTC);
            }
            TemporalAccessor time = DateTimeFormatter.ISO_DATE_TIME.parseBest(
                    text.replace(' ', 'T'), OffsetDateTime::from, LocalDateTime::from);
            return time instanceof LocalDateTime local ? local.toInstant(ZoneOffset.UTC) : Instant.from(time);
        } catch (DateTimeException e) {
            throw new WrongUsage("--since cannot be " + text + ". Write 2026-01-31, 2026-01-31T08:05:00Z, or 2h.");
        }
    }
}
