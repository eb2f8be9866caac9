package dev.inlet.table;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A file or folder in one spelling, so that a prefix of the text is a folder above it. As in Paimon's paths, a percent
 * sign is only itself.
 *
 * @param root such as {@code s3://bucket/} or {@code file:/}
 * @param path with no empty, {@code .} or {@code ..} segment, and no slash at either end
 */
public record BlobAddress(String root, String path) {
    public static final String LOCAL = "file:/";

    private static final Pattern ABSOLUTE =
            Pattern.compile("([a-zA-Z][a-zA-Z0-9+.-]*):(?://([^/]*)|(?=/))(.*)", Pattern.DOTALL);

    public static boolean isAbsolute(String text) {
        return text.startsWith("/") || ABSOLUTE.matcher(text).matches();
    }

    /** Empty if the text is not absolute, or climbs above its root. */
    public static Optional<BlobAddress> parse(String text) {
        Matcher uri = ABSOLUTE.matcher(text);
        if (!uri.matches()) {
            return text.startsWith("/") ? new BlobAddress(LOCAL, "").resolve(text) : Optional.empty();
        }
        String scheme = uri.group(1).toLowerCase(Locale.ROOT).replaceFirst("^s3[an]$", "s3");
        String host = uri.group(2);
        String root = host == null || host.isEmpty() ? scheme + ":/" : scheme + "://" + host + "/";
        return new BlobAddress(root, "").resolve(uri.group(3));
    }

    /** What a path names from this folder. Empty if it climbs above the root. */
    public Optional<BlobAddress> resolve(String relative) {
        Deque<String> segments = new ArrayDeque<>();
        for (String segment : (path + "/" + relative).split("/", -1)) {
            if (segment.equals("..")) {
                if (segments.pollLast() == null) {
                    return Optional.empty();
                }
            } else if (!segment.isEmpty() && !segment.equals(".")) {
                segments.add(segment);
            }
        }
        return Optional.of(new BlobAddress(root, String.join("/", segments)));
    }

    /** The path from a folder, if this lies below it. */
    public Optional<String> below(BlobAddress folder) {
        String prefix = folder.asFolder();
        return toString().startsWith(prefix) && !equals(folder)
                ? Optional.of(toString().substring(prefix.length()))
                : Optional.empty();
    }

    public String asFolder() {
        return path.isEmpty() ? root : root + path + "/";
    }

    @Override
    public String toString() {
        return root + path;
    }
}
