package dev.inlet.ledger;

import org.jspecify.annotations.Nullable;

/**
 * A table's counters. Every claim swaps this record.
 *
 * @param incarnation the table whose own sequence numbers {@code nextSequence} is known to lie above
 * @param lastLoad the greatest load id that has had a ticket
 * @param held whether an operator's command is rearranging the queue, so that nothing may be claimed
 * @param barrier the latest overwrite or statement to have had a ticket
 * @param lastRank the greatest {@link Load#rank} that has had a ticket
 */
public record Claims(
        long nextTicket,
        long nextSequence,
        @Nullable String incarnation,
        String lastLoad,
        boolean held,
        @Nullable Barrier barrier,
        @Nullable String lastRank) {
    public static final Claims NONE = new Claims(1, 0, null, "", false, null, null);

    /** A batch that runs alone, and its load's id. */
    public record Barrier(long ticket, String load) {}

    public Claims(long nextTicket, long nextSequence, @Nullable String incarnation, String lastLoad, boolean held) {
        this(nextTicket, nextSequence, incarnation, lastLoad, held, null, null);
    }

    /** Forgets what was known of the table's rows and of the order so far, as an operator's decision may change both. */
    public Claims restarted(boolean hold) {
        return new Claims(
                nextTicket,
                nextSequence,
                null,
                "",
                hold,
                barrier == null ? null : new Barrier(barrier.ticket(), ""),
                null);
    }

    public Claims withLastRank(String rank) {
        return new Claims(nextTicket, nextSequence, incarnation, lastLoad, held, barrier, rank);
    }
}
