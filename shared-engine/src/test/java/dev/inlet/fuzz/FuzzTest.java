package dev.inlet.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FuzzTest {
    /** Under {@code src/test/resources/fuzz} lies each input that once made a target fail. */
    @ParameterizedTest
    @ValueSource(strings = {"csv", "json", "values", "parquet", "arrow", "condition", "table-file"})
    void aTargetTakesItsSeedsAndItsOldFindings(String name) throws Exception {
        FuzzTarget target = Fuzz.named(name);
        assertThat(target.seeds()).isNotEmpty().allSatisfy(target::take);
        Path folder = Path.of(System.getProperty("inlet.root"), "shared-engine/src/test/resources/fuzz");
        try (Stream<Path> findings = Files.list(folder)) {
            for (Path finding : findings.sorted().toList()) {
                if (finding.getFileName().toString().startsWith(name + "-")) {
                    byte[] input = Files.readAllBytes(finding);
                    assertThatCode(() -> target.take(input)).as("%s", finding).doesNotThrowAnyException();
                }
            }
        }
    }
}
