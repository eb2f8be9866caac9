package dev.inlet.table;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** What a load does with its rows. */
public enum Mode {
    APPEND,
    OVERWRITE,
    OVERWRITE_PARTITIONS,
    DELETE;

    public static Optional<Mode> named(String name) {
        return Arrays.stream(values())
                .filter(mode -> mode.toString().equals(name))
                .findFirst();
    }

    /** The mode of files that name none. */
    public static Mode of(InletOptions options) {
        return options.get(InletOption.MODE).flatMap(Mode::named).orElse(APPEND);
    }

    /**
     * The modes that job files may use.
     *
     * @throws InvalidTable if the option names something else
     */
    public static List<Mode> ofJobFiles(InletOptions options) {
        return options.get(InletOption.JOB_MODES)
                .map(list -> Arrays.stream(list.split(",", -1))
                        .map(name -> named(name.strip())
                                .orElseThrow(() -> new InvalidTable(InletOption.JOB_MODES.key() + " cannot hold \""
                                        + name + "\". List some of " + choices() + ", with commas between them.")))
                        .toList())
                .orElse(List.of(values()));
    }

    public static String choices() {
        return String.join(", ", InletOption.MODE.choices());
    }

    @JsonValue
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
