package dev.inlet.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.inlet.catalogs.Catalogs;
import dev.inlet.command.Outcome;
import dev.inlet.command.Shell;
import dev.inlet.local.FolderStore;
import dev.inlet.maintain.Chore;
import dev.inlet.maintain.Report;
import dev.inlet.port.ObjectStore;
import dev.inlet.protocol.Rig;
import dev.inlet.protocol.Worker;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What does not depend on the kind of catalog. */
class OptionsTest extends CatalogRig {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            metastore            | glue                  | must be filesystem, rest, hive or jdbc
            metastore            | rest                  | needs the catalog option "uri"
            warehose             | /lake                 | Did you mean warehouse?
            warehouse            | lake/here             | must be an absolute path
            warehouse            | gs://bucket/lake      | must be an absolute path
            warehouse            | s3://a:hunter2@bucket | must be an absolute path
            lock.enabled         | true                  | not supported with metastore=filesystem
            s3.secret-key        | ${env:UNSET}          | needs the environment variable UNSET
            table-default.bucket | ${secret:buckets}     | cannot hold a secret
            """)
    void aWrongOptionIsRefusedWithItsRemedy(String key, String value, String remedy) {
        assertThat(shellOn(Map.of(key, value)).run("table", "list").exits(2).err())
                .contains(remedy)
                .doesNotContain("hunter2");
    }

    @Test
    void aCommandThatLacksTheOptionsDoesNotTakeTheTablesForDropped() throws IOException {
        Shell shell = shellOn(Map.of("warehouse", folder.resolve("lake").toString()));
        shell.ok("load", ORDERS, shell.write("a.csv", "id\n1\n"));
        shell.stage("shop/orders/b.csv", "id\n2\n");
        Shell forgetful = new Shell(folder);

        assertThat(forgetful.run("run").exits(2).err()).contains("INLET_CATALOG_OPTIONS", "warehouse/.inlet-catalog");

        Files.delete(shell.home().resolve("warehouse/.inlet-catalog"));
        forgetful.ok("table", "list");
    }

    @Test
    void aDeniedOrBrokenTableStopsNoRunOverAllTables() throws IOException {
        Rig rig = rigOn(Map.of()).withAppendTable();
        rig.store().put("warehouse/early.db/broken/schema/schema-0", new byte[] {'{'});
        Worker worker = rig.worker().isDenied(call -> call.key().startsWith("warehouse/early.db/broken/"));

        assertThat(worker.engine().maintenance().run(new Chore.Expire(), Optional.empty(), false, worker.invocation()))
                .extracting(Report::state)
                .containsExactly(Report.State.UNREACHABLE, Report.State.DONE);
        Outcome listing = new Shell(folder).run("table", "list", "--json").exits(1);
        assertThat(listing.field("table")).containsExactly(ORDERS);
        assertThat(listing.err()).contains("early.broken cannot be opened");
    }

    @Test
    void eachRequestToABucketIsSignedWithTheCredentialsOfItsMoment() throws IOException {
        List<String> signed = new CopyOnWriteArrayList<>();
        HttpServer s3 = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        s3.createContext("/lake/", request -> {
            signed.add(request.getRequestHeaders().getFirst("Authorization") + " "
                    + request.getRequestHeaders().getFirst("X-Amz-Security-Token"));
            request.getResponseHeaders().add("Connection", "close");
            request.sendResponseHeaders(404, -1);
            request.close();
        });
        s3.start();
        closedLater(() -> s3.stop(0));
        Map<String, String> token = new HashMap<>(Map.of(
                "s3.endpoint", "http://127.0.0.1:" + s3.getAddress().getPort(),
                "s3.region", "eu-north-1",
                "s3.access-key", "FIRST",
                "s3.secret-key", "secret"));
        ObjectStore store =
                new Catalogs(Map.of()).storesBeside(new FolderStore(folder)).open("s3://lake/a", () -> token);

        store.head("a/b");
        token.putAll(Map.of("s3.access-key", "SECOND", "fs.s3a.session.token", "session"));
        store.head("a/b");

        assertThat(signed).hasSize(2);
        assertThat(signed.get(0)).contains("Credential=FIRST/", "/eu-north-1/");
        assertThat(signed.get(1)).contains("Credential=SECOND/").endsWith(" session");
    }
}
