package dev.inlet.paimon.maintain;

import dev.inlet.paimon.StoreFileIO;
import dev.inlet.port.CatalogTable;
import dev.inlet.port.ObjectVersion;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.Snapshot;
import org.apache.paimon.table.FileStoreTable;

/** The layout of a table's folder. */
public final class TableFolder {
    private static final String UUID = "\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}";
    private static final String NUMBERED = UUID + "-\\d+";
    private static final String POSTPONING_WRITER = "(-u-[^/]+-s-\\d+-w-)?";

    private final StoreFileIO files;
    private final String folder;
    private final Pattern disposable;

    public TableFolder(CatalogTable catalogTable) {
        FileStoreTable table = (FileStoreTable) catalogTable.paimon();
        CoreOptions options = table.coreOptions();
        this.files = StoreFileIO.of(catalogTable);
        this.folder = files.key(table.location()) + "/";
        String data = (files.key(table.store().pathFactory().dataFilePath()) + "/").substring(folder.length());
        String bucket =
                Pattern.quote(data) + "([^/]+=[^/]*/){" + table.partitionKeys().size() + "}bucket-(\\d+|postpone)/";
        String prefixes = "(" + Pattern.quote(options.dataFilePrefix()) + POSTPONING_WRITER + "|"
                + Pattern.quote(options.changelogFilePrefix()) + ")";
        this.disposable = Pattern.compile(String.join(
                "|",
                bucket + prefixes + NUMBERED + "(\\.\\w+)?\\.(parquet|orc|avro|blob)(\\.index|\\.blobref)?",
                "(" + bucket + "|index/)index-" + NUMBERED,
                "manifest/(manifest|manifest-list|index-manifest)-" + NUMBERED,
                "statistics/stat-" + NUMBERED,
                "(snapshot|schema|changelog|tag|consumer)/\\.[^/]+\\." + UUID + "\\.tmp"));
    }

    public String key() {
        return folder;
    }

    /** Whether a Paimon writer gives a file this name in this place, so that it is of no use unless a snapshot names it. */
    public boolean isDisposable(String key) {
        return disposable.matcher(key.substring(folder.length())).matches();
    }

    List<String> branches() {
        return files.store().children(folder + "branch/").folders();
    }

    /** The numbers of the files {@code kind/kind-N} of the table's folder or a branch's, ascending. */
    List<Long> numbers(String line, String kind) {
        String prefix = line + kind + "/" + kind + "-";
        return records(line, kind).stream()
                .map(key -> key.substring(prefix.length()))
                .filter(number -> number.matches("\\d+"))
                .map(Long::valueOf)
                .sorted()
                .toList();
    }

    /** The keys of the files {@code kind/kind-*}. */
    List<String> records(String line, String kind) {
        String prefix = line + kind + "/" + kind + "-";
        return files.store()
                .walk(line + kind + "/")
                .map(ObjectVersion::key)
                .filter(key -> key.startsWith(prefix))
                .toList();
    }

    static String record(String line, String kind, Object name) {
        return line + kind + "/" + kind + "-" + name;
    }

    /** A snapshot, or a tag or a changelog, which are copies of one. Empty if it has gone. */
    Optional<Snapshot> read(String key) {
        try {
            return Optional.of(Snapshot.fromJson(files.readFileUtf8(files.path(key))));
        } catch (FileNotFoundException gone) {
            return Optional.empty();
        } catch (IOException | UncheckedIOException e) {
            throw new IllegalStateException(key + " cannot be read");
        }
    }
}
