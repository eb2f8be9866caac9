package dev.inlet.table;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** The value of {@code inlet.source}: a folder that is not inlet's own. */
public final class SourceFolder {
    public static final String S3 = "s3://";

    private static final Pattern BUCKET = Pattern.compile("s3://[a-z0-9][a-z0-9.-]{1,61}[a-z0-9](/.*)?");
    private static final Pattern SCHEME = Pattern.compile("\\w+:/.*");

    private SourceFolder() {}

    /** Whether an object's key says in full where it is, rather than being a path in inlet's own store. */
    public static boolean isOutside(String objectKey) {
        return objectKey.startsWith(S3) || objectKey.startsWith("/");
    }

    public static boolean isRelative(String value) {
        return !value.isBlank()
                && !value.startsWith("/")
                && !SCHEME.matcher(value).matches();
    }

    /**
     * What the keys of the folder's objects start with: {@code s3://bucket/prefix/} or {@code /path/}.
     *
     * @throws InvalidTable if the value is neither
     */
    public static String prefixOf(String value) {
        String folder = value.startsWith(S3) ? inBucket(value) : onDisk(value);
        return folder.endsWith("/") ? folder : folder + "/";
    }

    private static String inBucket(String value) {
        if (!BUCKET.matcher(value).matches() || value.contains("*")) {
            throw refusal(value);
        }
        return value;
    }

    private static String onDisk(String value) {
        try {
            Path path = Path.of(value.replaceFirst("^file:(//)?(?=/)", "")).normalize();
            if (path.isAbsolute() && path.getParent() != null) {
                return path.toString();
            }
            throw refusal(value);
        } catch (InvalidPathException e) {
            throw refusal(value);
        }
    }

    private static InvalidTable refusal(String value) {
        return new InvalidTable(InletOption.SOURCE.key() + " cannot be \"" + value + "\". Write s3://bucket/prefix/ or"
                + " a folder's full path. Patterns belong in " + InletOption.INCLUDE.key() + ".");
    }
}
