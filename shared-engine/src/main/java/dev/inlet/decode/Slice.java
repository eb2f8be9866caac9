package dev.inlet.decode;

import com.fasterxml.jackson.annotation.JsonInclude;

/**
 * A run of a file's records, which one invocation can decode on its own. It is stored in the ledger.
 *
 * @param start where it starts, in the format's own unit: bytes, row groups or batches
 * @param end where the next one starts
 * @param lines the lines of this slice that earlier invocations have read
 * @param file in a job, the index of the file that the other numbers are about
 * @param endFile in a job, the end of the files that follow that one whole; 0 for all of them
 */
public record Slice(
        long start,
        long end,
        long lines,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) int file,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) int endFile) {
    public static final Slice WHOLE = new Slice(0, Long.MAX_VALUE, 0);

    public Slice(long start, long end, long lines) {
        this(start, end, lines, 0, 0);
    }

    /** This slice of one file, as the start of a run of a job's files. */
    public Slice inFiles(int first, int endOfRun) {
        return new Slice(start, end, lines, first, endOfRun);
    }
}
