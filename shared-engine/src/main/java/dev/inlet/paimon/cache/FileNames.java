package dev.inlet.paimon.cache;

import java.util.Collection;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Knows the files of one table that are written once, so that no copy of them can be out of date. */
public final class FileNames {
    private static final String UUID = "\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}";
    private static final String NUMBERED = UUID + "-\\d+";

    /** Users name their tags and consumers, so a name alone proves nothing. */
    private static final Pattern FOLDER =
            Pattern.compile("(.*/)?(bucket-[^/]+|manifest|statistics|index)", Pattern.DOTALL);

    private static final Pattern TEMPORARY = Pattern.compile("(^|/)_temporary/|\\.tmp(\\.[^/]*)?$");
    private static final Pattern META = Pattern.compile("(manifest-list|index-manifest|stat)-" + NUMBERED + "|manifest-"
            + UUID + "(-changelog)?-\\d+(\\.avro\\.sidecar)?");
    private static final Pattern BUCKET_INDEX = Pattern.compile("index-" + NUMBERED);
    private static final Pattern GLOBAL_INDEX = Pattern.compile("\\w[\\w-]*-global-index-" + UUID + "\\.index");

    private final String table;
    private final Pattern data;

    /**
     * @param table the key of the table's folder, with its last slash
     * @param prefixes every prefix that its data and changelog files have had: at least one
     */
    public FileNames(String table, Collection<String> prefixes) {
        this.table = table;
        this.data = Pattern.compile(prefixes.stream().map(Pattern::quote).collect(Collectors.joining("|", "(", ")"))
                + "(-u-.+-s-\\d+-w-)?" + UUID + "(-\\d+(\\.\\w+){1,3}|\\.managed\\.blob)(\\.index|\\.blobref)?");
    }

    Optional<FileType> typeOf(String key) {
        int slash = key.lastIndexOf('/');
        if (!key.startsWith(table) || slash < table.length()) {
            return Optional.empty();
        }
        if (!FOLDER.matcher(key.substring(table.length(), slash)).matches()
                || TEMPORARY.matcher(key.substring(table.length())).find()) {
            return Optional.empty();
        }
        String name = key.substring(slash + 1);
        if (data.matcher(name).matches()) {
            return Optional.of(name.endsWith(".index") ? FileType.FILE_INDEX : FileType.DATA);
        }
        if (META.matcher(name).matches()) {
            return Optional.of(FileType.META);
        }
        if (BUCKET_INDEX.matcher(name).matches()) {
            return Optional.of(FileType.BUCKET_INDEX);
        }
        return GLOBAL_INDEX.matcher(name).matches() ? Optional.of(FileType.GLOBAL_INDEX) : Optional.empty();
    }
}
