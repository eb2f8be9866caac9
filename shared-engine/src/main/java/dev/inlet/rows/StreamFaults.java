package dev.inlet.rows;

import dev.inlet.table.TableName;

/** The reasons for which a stream's range cannot be loaded. */
public final class StreamFaults {
    private static final String RESET = "\"inlet stream reset\" starts the stream anew.";

    private StreamFaults() {}

    public static Fault snapshotGone(TableName source, long snapshot) {
        return Fault.ofFile("Snapshot " + snapshot + " of " + source + " has expired or was rolled back.", RESET);
    }

    public static Fault sourceDropped(TableName source) {
        return Fault.ofFile(source + " was dropped before its changes were read.", RESET);
    }

    public static Fault targetDropped() {
        return Fault.ofFile("The table was dropped, and a new one would lack the stream's earlier rows.", RESET);
    }

    public static Fault badSelection(String reason) {
        return Fault.ofFile(
                "The stream's --columns or --where no longer fits its source: " + reason,
                "Give \"inlet stream consume\" others. A stream with --into must be created again, and reset to this"
                        + " position.");
    }

    public static Fault unreadableBlob(String reason) {
        return Fault.ofFile(reason, "With --columns, a stream is consumed without that column.");
    }

    public static Fault notAnInsert(String change, long snapshot, String column, long line) {
        return new Fault(
                "Snapshot " + snapshot + " has a change of the kind " + change
                        + ", and a table without a primary key can take only inserts.",
                "Add the STRING column " + column + " to keep changes as rows, consume into a table with a primary key,"
                        + " or use a stream of the type append-only.",
                line,
                null);
    }
}
