package dev.inlet.decode.value;

/** The sizes past which input is refused. docs/limits.md lists them. */
public final class Limits {
    public static final int MB = 1 << 20;

    /** One text record, and so one field. */
    public static final int RECORD_BYTES = 16 * MB;

    /** The values in one record, nested ones included. */
    public static final int RECORD_VALUES = 2_000_000;

    /** One record once it is decoded into columns. */
    public static final int DECODED_BYTES = 64 * MB;

    public static final int COLUMNS = 10_000;
    public static final int NESTING = 64;

    /** The characters of a number, and the size of its exponent. */
    public static final int NUMBER_DIGITS = 1_000;

    /** A Parquet footer, or the metadata of an Arrow message. */
    public static final int FOOTER_BYTES = 64 * MB;

    /** What must be in memory at once: a Parquet page, an Arrow batch, or such a file under gzip or zstd. */
    public static final int BLOCK_BYTES = 256 * MB;

    /** How many times its size a compressed file may expand to, once it is past {@link #FREE_EXPANSION_BYTES}. */
    public static final int EXPANSION = 1_000;

    public static final int FREE_EXPANSION_BYTES = 256 * MB;

    /** A file that cannot be read from the middle, where invocations have a deadline: as it is stored, and expanded. */
    public static final long RESTARTED_BYTES = 32L << 30;

    public static final long RESTARTED_EXPANDED_BYTES = 128L << 30;

    /** The text kept of a rejected record. */
    public static final int REJECT_CHARS = 64 * 1024;

    private Limits() {}
}
