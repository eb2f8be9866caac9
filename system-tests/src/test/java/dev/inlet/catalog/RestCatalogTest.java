package dev.inlet.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatRuntimeException;

import dev.inlet.catalogs.Catalogs;
import dev.inlet.command.Outcome;
import dev.inlet.command.Shell;
import dev.inlet.local.FolderStore;
import dev.inlet.paimon.PaimonCatalog;
import dev.inlet.port.Catalog;
import dev.inlet.protocol.ManualClock;
import dev.inlet.protocol.Rig;
import dev.inlet.protocol.Worker;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.rest.RESTToken;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Paimon's REST server. */
class RestCatalogTest extends SharedCatalogContract {
    private RestServer server;

    @BeforeEach
    void startServer() throws IOException {
        server = closedLater(new RestServer(folder.resolve("lake")));
    }

    @Override
    Map<String, String> options() {
        return server.relayedOptions();
    }

    @Override
    Map<String, String> optionsInAnOutage() {
        return with(options(), "token", "revoked");
    }

    @Override
    Worker stallingAfterTheGate(Worker worker, Runnable action) {
        server.beforeNextCommit(action);
        return worker;
    }

    @Override
    Worker losingTheCommitReply(Worker worker) {
        server.loseNextCommitReply();
        return worker;
    }

    @Test
    void aTablesFilesAreReachedWithItsTokenWhichIsRenewedBeforeItEnds() throws IOException {
        rigOn(options()).withAppendTable();
        List<Supplier<Map<String, String>>> settings = new ArrayList<>();
        Catalog catalog = new PaimonCatalog(
                new FolderStore(folder.resolve("home")),
                new Catalogs(Map.of()).access(with(options(), "data-token.enabled", "true"), new ManualClock()),
                (location, options) -> {
                    settings.add(options);
                    return new FolderStore(folder);
                });
        assertThat(catalog.find(Rig.ORDERS)).isPresent();

        vend("ending", Duration.ZERO);
        assertThat(settings.get(0).get()).containsEntry("s3.access-key", "ending");
        vend("fresh", Duration.ofHours(1));
        assertThat(settings.get(0).get()).containsEntry("s3.access-key", "fresh");
        vend("not yet needed", Duration.ofHours(1));
        assertThat(settings.get(0).get()).containsEntry("s3.access-key", "fresh");
    }

    @Test
    void aRotatedSecretIsTakenUpWithoutARestart() {
        Map<String, String> secrets = new HashMap<>(Map.of("TOKEN", "the-old-one"));
        ManualClock clock = new ManualClock();
        Catalogs host = new Catalogs(secrets);
        FolderStore home = new FolderStore(folder.resolve("home"));
        Catalog catalog = new PaimonCatalog(
                home, host.access(with(options(), "token", "${env:TOKEN}"), clock), host.storesBeside(home));
        assertThatRuntimeException()
                .isThrownBy(catalog::list)
                .withMessageContaining("Not authorized")
                .withMessageNotContaining("the-old-one");

        secrets.put("TOKEN", RestServer.TOKEN);
        clock.sleep(Duration.ofMinutes(1));

        assertThat(catalog.list()).isEmpty();
    }

    @Test
    void aDeniedTableOrDatabaseStopsNoOther() {
        Shell shell = shellOn(options());
        for (String table : List.of("hr.pay", "shop.denied", ORDERS)) {
            shell.ok("load", table, shell.write("a.csv", "id\n1\n"));
            shell.stage(table.replace('.', '/') + "/b.csv", "id\n2\n");
        }
        server.paimon().addNoPermissionDatabase("hr");
        server.paimon().addNoPermissionTable(Identifier.fromString("hr.pay"));
        server.paimon().addNoPermissionTable(Identifier.fromString("shop.denied"));

        shell.run("run").exits(3);
        Outcome listing = shell.run("table", "list", "--json").exits(3);

        assertThat(shell.rows(ORDERS)).containsExactly("1", "2");
        assertThat(listing.field("table")).containsExactly(ORDERS);
        assertThat(listing.err()).contains("tables of hr", "find shop.denied");
        assertThat(shell.run("expire", "--json").exits(3).field("table"))
                .containsExactly("hr.pay", "shop.denied", ORDERS);
        assertThat(shell.run("status", "--json").field("table")).containsExactly("hr.pay", "shop.denied", ORDERS);
    }

    @Test
    void rowsThatTheServerWouldFilterAreLoadedButNotShown() {
        Shell shell = shellOn(options());
        shell.ok("load", ORDERS, shell.write("a.csv", "id\n1\n"), "--option", "query-auth.enabled=true");

        assertThat(shell.run("read", ORDERS).exits(2).err()).contains("row filters");
    }

    private void vend(String key, Duration life) {
        server.paimon()
                .setDataToken(
                        Identifier.fromString(ORDERS),
                        new RESTToken(Map.of("s3.access-key", key), System.currentTimeMillis() + life.toMillis()));
    }
}
