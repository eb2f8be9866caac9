package dev.inlet.catalog;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;

/** The filesystem catalog in a folder outside the home. */
class FolderCatalogTest extends SharedCatalogContract {
    @Override
    Map<String, String> options() {
        return Map.of("warehouse", "file:" + folder.resolve("lake"));
    }

    @Override
    Map<String, String> optionsInAnOutage() throws IOException {
        return Map.of("warehouse", "file:" + Files.createFile(folder.resolve("a-file")));
    }
}
