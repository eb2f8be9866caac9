package dev.inlet.simulation;

import dev.inlet.contract.LedgerContract;
import dev.inlet.contract.ObjectStoreContract;
import dev.inlet.local.MemoryLedger;
import dev.inlet.port.Ledger;
import dev.inlet.port.ObjectStore;
import java.time.Instant;
import org.junit.jupiter.api.Nested;

/** The simulation proves something only if its store and ledger behave like the real ones. */
class MemoryPortsTest {
    @Nested
    class TheLedger extends LedgerContract {
        @Override
        protected Ledger newLedger() {
            return new MemoryLedger(Integer.MAX_VALUE);
        }
    }

    @Nested
    class TheVersionedStore extends ObjectStoreContract {
        @Override
        protected ObjectStore newStore(int pageObjects) {
            return new MemoryStore(true, pageObjects, Instant::now);
        }
    }

    @Nested
    class TheUnversionedStore extends ObjectStoreContract {
        @Override
        protected ObjectStore newStore(int pageObjects) {
            return new MemoryStore(false, pageObjects, Instant::now);
        }
    }
}
