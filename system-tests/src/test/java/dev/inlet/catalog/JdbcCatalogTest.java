package dev.inlet.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Map;
import org.apache.paimon.catalog.CatalogLockFactory;
import org.apache.paimon.jdbc.JdbcCatalogLockFactory;
import org.junit.jupiter.api.Test;

/** The JDBC catalog, on SQLite. */
class JdbcCatalogTest extends LockingCatalogContract {
    @Override
    Map<String, String> options() {
        return Map.of(
                "metastore",
                "jdbc",
                "uri",
                "jdbc:sqlite:" + folder.resolve("catalog.db"),
                "warehouse",
                "file:" + folder.resolve("lake"),
                "lock.enabled",
                "true");
    }

    @Override
    Map<String, String> optionsInAnOutage() {
        return with(options(), "uri", "jdbc:sqlite:" + folder.resolve("not-mounted/catalog.db"));
    }

    /** With its lock on, stock Paimon leaves a query open that keeps every writer out of SQLite. */
    @Override
    Map<String, String> optionsOfOtherEngines() {
        return optionsWithoutLock();
    }

    @Override
    CatalogLockFactory stockLocks() {
        return new JdbcCatalogLockFactory();
    }

    @Test
    void thePostgresqlDriverIsThereAndItsPasswordIsNotShown() throws IOException {
        String uri = "jdbc:postgresql://" + closedLater(new HangingUp()).address() + "/lake?password=hunter2";

        assertThat(shellOn(with(options(), "uri", uri))
                        .run("table", "list", "--verbose")
                        .exits(3)
                        .err())
                .contains("Cannot list the databases in the JDBC catalog at jdbc:postgresql://")
                .doesNotContain("hunter2", "No suitable driver");
    }
}
