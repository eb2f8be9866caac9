package dev.inlet.table;

import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.PatternSyntaxException;

/**
 * An option's patterns over keys, with commas between them. One with a slash matches the whole key; one without, the
 * file's name in any folder.
 */
public final class Globs implements Predicate<String> {
    private static final String COMMA_OUTSIDE_BRACES = ",(?![^{]*})";

    private static final String FOLDERS_OUTSIDE_BRACES = "\\*\\*/(?![^{]*})";

    private final List<PathMatcher> matchers;

    private Globs(List<PathMatcher> matchers) {
        this.matchers = matchers;
    }

    /**
     * Reads an option's value.
     *
     * @throws InvalidTable if it has no pattern, or a broken one
     */
    public static Globs parse(InletOption option, String text) {
        List<PathMatcher> matchers = Arrays.stream(text.split(COMMA_OUTSIDE_BRACES, -1))
                .map(String::strip)
                .map(glob -> matcher(option, glob))
                .toList();
        return new Globs(matchers);
    }

    @Override
    public boolean test(String key) {
        Path path = Path.of(key.replace('\0', ' '));
        return matchers.stream().anyMatch(matcher -> matcher.matches(path));
    }

    private static PathMatcher matcher(InletOption option, String glob) {
        String advice = " Write patterns such as *.csv, 2026/** or orders-*.{json,json.gz}, with commas between them.";
        if (glob.isEmpty() || glob.startsWith("/")) {
            throw new InvalidTable(option.key() + " has the pattern \"" + glob + "\", which no key matches." + advice);
        }
        try {
            // Java's own ** wants a folder where users expect any number of them, none too.
            String whole = glob.endsWith("/") ? glob + "**" : glob;
            PathMatcher exact = FileSystems.getDefault()
                    .getPathMatcher("glob:" + whole.replaceAll(FOLDERS_OUTSIDE_BRACES, "{**/,}"));
            PathMatcher flat = FileSystems.getDefault().getPathMatcher("glob:" + whole.replace("**/", ""));
            return whole.contains("/")
                    ? path -> exact.matches(path) || flat.matches(path)
                    : path -> exact.matches(path.getFileName());
        } catch (PatternSyntaxException e) {
            throw new InvalidTable(
                    option.key() + " has the broken pattern " + glob + ": " + e.getDescription() + "." + advice);
        }
    }
}
