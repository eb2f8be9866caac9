package dev.inlet.commit;

import dev.inlet.ledger.Batch;
import dev.inlet.ledger.Claims;
import dev.inlet.ledger.Stored;
import dev.inlet.ledger.TableLedger;
import java.util.ArrayList;
import java.util.List;

/** Chooses the prepared batches that order allows: loads, or a compaction, never both. */
public final class ReadyBatches {
    private static final int MAX_IN_AN_INTENT = 128;

    private ReadyBatches() {}

    public static List<Stored<Batch>> of(TableLedger ledger) {
        // A range is no snapshot: it can miss a ticket that is claimed while it is read, and yet show the next one.
        long issued =
                ledger.claims().get().map(Stored::value).orElse(Claims.NONE).nextTicket();
        List<Stored<Batch>> ready = new ArrayList<>();
        boolean allEarlierReady = true;
        for (Stored<Batch> stored : ledger.batches().first(MAX_IN_AN_INTENT)) {
            Batch batch = stored.value();
            if (!batch.change().isOwed()) {
                // It comes first or a steady stream of loads would starve it; it costs them one commit's wait.
                if (batch.prepared()) {
                    return List.of(stored);
                }
                continue;
            }
            boolean mayGo = batch.prepared() && (!batch.ordered() || (allEarlierReady && batch.ticket() < issued));
            // Its buckets were chosen without the keys of the batches before it in this intent.
            mayGo &= ready.isEmpty() || batch.bases().isEmpty();
            allEarlierReady &= mayGo;
            if (mayGo) {
                ready.add(stored);
            }
        }
        return ready;
    }
}
