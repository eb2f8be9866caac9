package dev.inlet.decode.source;

/**
 * Counts what the reader of a binary file holds in memory at once. A few bytes of such a file can ask for any amount,
 * and running out would take other files' work down too.
 */
public final class Room {
    private static final long MOST_BYTES = Runtime.getRuntime().maxMemory() / 2;

    private long kept;
    private long retired;

    /** Call it before allocating. */
    public void take(long bytes) {
        kept += bytes;
        if (kept > MOST_BYTES) {
            throw BadFiles.tooLarge(
                    "What must be in memory at once to read the file",
                    MOST_BYTES,
                    "That is half of the heap. Write the file with smaller pages or batches, or give inlet more memory.");
        }
    }

    /** These bytes are needed only until the current block of rows has been used. */
    public void retire(long bytes) {
        retired += bytes;
    }

    public void startBlock() {
        kept -= retired;
        retired = 0;
    }
}
