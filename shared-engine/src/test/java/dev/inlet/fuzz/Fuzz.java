package dev.inlet.fuzz;

import dev.inlet.decode.BlockFuzz;
import dev.inlet.decode.CsvFuzz;
import dev.inlet.decode.JsonFuzz;
import dev.inlet.decode.ValuesFuzz;
import dev.inlet.define.TableFileFuzz;
import dev.inlet.read.ConditionFuzz;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Where {@code scripts/fuzz} and Jazzer enter. Jazzer finds its methods by name, so the build does not need it. */
public final class Fuzz {
    private static FuzzTarget chosen;

    private Fuzz() {}

    static FuzzTarget named(String name) {
        return switch (name) {
            case "csv" -> new CsvFuzz();
            case "json" -> new JsonFuzz();
            case "values" -> new ValuesFuzz();
            case "parquet" -> new BlockFuzz.Parquet();
            case "arrow" -> new BlockFuzz.Arrow();
            case "condition" -> new ConditionFuzz();
            case "table-file" -> new TableFileFuzz();
            default -> throw new IllegalArgumentException("There is no target " + name);
        };
    }

    /** Writes a target's seeds into a folder. */
    public static void main(String[] args) throws Exception {
        List<byte[]> seeds = named(args[0]).seeds();
        for (int i = 0; i < seeds.size(); i++) {
            Files.write(Path.of(args[1], "seed-" + i), seeds.get(i));
        }
    }

    public static void fuzzerInitialize(String[] args) {
        chosen = named(args[0]);
    }

    public static void fuzzerTestOneInput(byte[] input) {
        chosen.take(input);
    }
}
