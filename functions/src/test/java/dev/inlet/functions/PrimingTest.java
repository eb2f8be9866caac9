package dev.inlet.functions;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PrimingTest {
    /** It throws unless its files have loaded, and the endpoint that tests are given answers nothing. */
    @Test
    void loadsItsFilesWithNoServiceAndLeavesNothingForTheImage() throws IOException {
        List<Path> before = scratchFolders();

        Priming.run();

        assertThat(scratchFolders()).isSubsetOf(before);
    }

    private static List<Path> scratchFolders() throws IOException {
        try (Stream<Path> all = Files.list(Path.of(System.getProperty("java.io.tmpdir")))) {
            return all.filter(path -> path.getFileName().toString().startsWith("inlet-priming-"))
                    .toList();
        }
    }
}
