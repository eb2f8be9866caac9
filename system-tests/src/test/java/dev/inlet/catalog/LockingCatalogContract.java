package dev.inlet.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.inlet.command.Shell;
import dev.inlet.protocol.Rig;
import dev.inlet.table.InvalidTable;
import java.io.IOException;
import java.util.Map;
import org.apache.paimon.catalog.Catalog;
import org.apache.paimon.catalog.CatalogContext;
import org.apache.paimon.catalog.CatalogFactory;
import org.apache.paimon.catalog.CatalogLockFactory;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.options.Options;
import org.apache.paimon.table.CatalogEnvironment;
import org.apache.paimon.table.FileStoreTable;
import org.junit.jupiter.api.Test;

/** What holds on the catalogs that keep a record of each table beside its files, and a lock. */
abstract class LockingCatalogContract extends SharedCatalogContract {
    abstract CatalogLockFactory stockLocks();

    @Override
    Map<String, String> optionsWithoutLock() {
        return with(options(), "lock.enabled", "false");
    }

    /** The catalog as another engine opens it. */
    Catalog stockPaimon() {
        return closedLater(CatalogFactory.createCatalog(
                CatalogContext.create(Options.fromMap(with(optionsOfOtherEngines(), "cache-enabled", "false")))));
    }

    @Test
    void nothingIsCommittedWhileAnotherEngineHoldsTheLock() throws Exception {
        Rig rig = rigOn(with(options(), "lock-acquire-timeout", "200 ms")).withAppendTable();
        rig.stage("a.csv", "1,a");
        CatalogEnvironment theirs =
                ((FileStoreTable) stockPaimon().getTable(Identifier.fromString(ORDERS))).catalogEnvironment();

        stockLocks().createLock(theirs.lockContext()).runWithLock("shop", "orders", () -> {
            rig.run();
            return null;
        });
        assertThat(rig.snapshots()).isEmpty();
        assertThat(rig.status().next()).contains("Cannot lock shop.orders");

        rig.recover();
        assertThat(rig.rows()).containsExactly("1,a");
    }

    @Test
    void aCreateThatWasCutShortIsFinished() throws Exception {
        stockPaimon().createDatabase("shop", false);
        rigOn(Map.of("warehouse", options().get("warehouse"))).withAppendTable();

        Shell shell = shellOn(options());
        shell.ok("load", ORDERS, shell.write("a.csv", "id,note\n1,a\n"));

        assertThat(stockPaimon().listTables("shop")).containsExactly("orders");
        assertThat(shell.rows(ORDERS)).containsExactly("1,a");
    }

    @Test
    void aFolderWithAnotherCatalogsTableIsLeftAlone() throws IOException {
        Rig theirs = rigOn(Map.of("warehouse", options().get("warehouse"))).withAppendTable();
        theirs.commitForeignRow(1, "theirs");

        assertThatExceptionOfType(InvalidTable.class)
                .isThrownBy(rigOn(options())::withAppendTable)
                .withMessageContaining("holds one");
        assertThat(theirs.rows()).containsExactly("1,theirs");
    }
}
