package dev.inlet.decode.source;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlet.decode.value.Scalar;
import dev.inlet.decode.value.Utf8;
import dev.inlet.table.InletOption;
import dev.inlet.table.InletOptions;
import dev.inlet.table.InvalidTable;
import java.nio.charset.Charset;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tells a text file's encoding, and makes UTF-8 of it. */
public final class Encodings {
    private static final int LONGEST_WESTERN_RUN = 3;

    private Encodings() {}

    /** What {@code inlet.csv.encoding} says. */
    public static Optional<Charset> declared(InletOptions options) {
        return options.get(InletOption.CSV_ENCODING).map(name -> {
            try {
                return Charset.forName(name.equalsIgnoreCase("latin-1") ? "latin1" : name);
            } catch (IllegalArgumentException e) {
                throw new InvalidTable(InletOption.CSV_ENCODING.key() + " is " + Scalar.shown(name)
                        + ", which is no encoding. Write one such as UTF-8, UTF-16LE, windows-1252 or Shift_JIS.");
            }
        });
    }

    /** A byte order mark is believed before the option, and stays in the result. */
    public static Content asUtf8(Content content, InletOptions options) {
        Charset charset = of(content, options);
        return charset.equals(UTF_8) ? content : content.through(in -> new Transcoder(in, charset));
    }

    /** What the first bytes and the option tell. Windows-1252 passes for UTF-8 here. */
    public static Charset of(Content content, InletOptions options) {
        Charset marked = marked(content);
        return marked != null ? marked : declared(options).orElseGet(() -> unmarked(content.head()));
    }

    /** Whether any byte lies outside ASCII. It may read the whole file. */
    public static boolean leavesAscii(Content content) {
        try (TextWindow window = new TextWindow(content, 0, Long.MAX_VALUE)) {
            while (!window.ended) {
                for (window.refill(); window.position < window.limit; window.position++) {
                    if (window.bytes[window.position] < 0) {
                        return true;
                    }
                }
            }
            return false;
        }
    }

    /** Where UTF-8 text starts, after its byte order mark. */
    public static int textStart(Content content) {
        return content.startsWith(0xEF, 0xBB, 0xBF) ? 3 : 0;
    }

    private static @Nullable Charset marked(Content content) {
        if (content.startsWith(0xFF, 0xFE)) {
            return content.startsWith(0xFF, 0xFE, 0, 0) ? Charset.forName("UTF-32LE") : UTF_16LE;
        }
        if (content.startsWith(0, 0, 0xFE, 0xFF)) {
            return Charset.forName("UTF-32BE");
        }
        return content.startsWith(0xFE, 0xFF) ? UTF_16BE : textStart(content) > 0 ? UTF_8 : null;
    }

    /** In UTF-16, delimiters, digits and Latin letters all have a zero byte on the same side. */
    private static Charset unmarked(byte[] head) {
        int pairs = Math.min(head.length, 256) / 2;
        int[] zeros = new int[2];
        for (int i = 0; i < pairs * 2; i++) {
            zeros[i & 1] += head[i] == 0 ? 1 : 0;
        }
        int more = Math.max(zeros[0], zeros[1]);
        if (more < 2 || more * 4 < pairs || Math.min(zeros[0], zeros[1]) * 8 > more) {
            return UTF_8;
        }
        return zeros[0] > zeros[1] ? UTF_16BE : UTF_16LE;
    }

    /**
     * Reads the whole file to tell whether it is in Windows-1252: it has no character of UTF-8, no byte that the code
     * page lacks, and none of the long runs of high bytes that other scripts make.
     */
    public static boolean isWindows1252(Content content) {
        try (TextWindow window = new TextWindow(content, 0, Long.MAX_VALUE)) {
            int run = 0;
            while (!window.ended) {
                window.refill();
                int end = window.ended ? window.limit : window.limit - 3;
                for (; window.position < end; window.position++) {
                    int b = window.bytes[window.position] & 0xFF;
                    run = b < 0x80 ? 0 : run + 1;
                    if (run > 0
                            && (run > LONGEST_WESTERN_RUN
                                    || isUnassigned(b)
                                    || Utf8.sequenceAt(window.bytes, window.position, window.limit) > 0)) {
                        return false;
                    }
                }
            }
            return true;
        }
    }

    private static boolean isUnassigned(int b) {
        return b == 0x81 || b == 0x8D || b == 0x8F || b == 0x90 || b == 0x9D;
    }
}
