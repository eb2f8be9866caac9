package dev.inlet.decode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlet.rows.BadInput;
import java.util.List;
import java.util.Optional;

/** The fuzzers' check of text: a file gives the same rows, lines and rejects however it is cut, or fails either way. */
final class WholeAndCut {
    private WholeAndCut() {}

    /** The rows, unless the file is refused. */
    static Optional<List<String>> check(Loader loader, InputFile file) {
        List<String> rows;
        try {
            rows = loader.load(file);
        } catch (BadInput refused) {
            if (loader.hasTable()) {
                assertThatThrownBy(() -> loader.loadCut(file, 3)).isInstanceOfAny(BadInput.class, NewColumns.class);
            }
            return Optional.empty();
        }
        if (loader.hasTable()) {
            List<Long> lines = List.copyOf(loader.lines);
            List<Long> rejected = rejectedLines(loader);
            assertThat(loader.loadCut(file, 3)).isEqualTo(rows);
            assertThat(loader.lines).isEqualTo(lines);
            assertThat(rejectedLines(loader)).isEqualTo(rejected);
        }
        return Optional.of(rows);
    }

    private static List<Long> rejectedLines(Loader loader) {
        return loader.rejects.stream().map(reject -> reject.fault().line()).toList();
    }
}
