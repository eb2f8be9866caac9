package dev.inlet.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlet.command.Shell;
import dev.inlet.protocol.Rig;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.paimon.catalog.Catalog;
import org.apache.paimon.catalog.CatalogLockFactory;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.hive.HiveCatalogLockFactory;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.types.DataTypes;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A Hive metastore, over Thrift. */
class HiveCatalogTest extends LockingCatalogContract {
    @RegisterExtension
    final HiveServer server = new HiveServer();

    @AfterEach
    void emptyTheMetastore() throws Exception {
        server.client().dropDatabase("shop", false, true, true);
    }

    @Override
    Map<String, String> options() {
        return Map.of(
                "metastore",
                "hive",
                "uri",
                server.uri(),
                "warehouse",
                "file:" + folder.resolve("lake"),
                "lock.enabled",
                "true");
    }

    @Override
    Map<String, String> optionsInAnOutage() throws IOException {
        return with(
                options(),
                "uri",
                "thrift://" + closedLater(new HangingUp()).address(),
                "hive.metastore.client.connect.retry.delay",
                "0s");
    }

    @Override
    CatalogLockFactory stockLocks() {
        return new HiveCatalogLockFactory();
    }

    @Test
    void theMetastoreLearnsOfNewColumnsAndPartitionsThoughAReplyIsLost() throws Exception {
        Rig rig = rigOn(options()).apply("""
                columns: [{name: id, type: BIGINT}, {name: day, type: STRING}]
                partition-by: [day]
                options: {metastore.partitioned-table: true}
                """);
        rig.stageText("a.csv", "id,day,city\n1,mon,Oslo\n2,tue,Bern\n");
        losingTheCommitReply(rig.worker().prepareAll()).handle(Rig.COMMIT);
        rig.recover();

        assertThat(server.client().listPartitionNames("shop", "orders", (short) 10))
                .containsExactly("day=mon", "day=tue");
        assertThat(server.client().getTable("shop", "orders").getSd().getCols())
                .extracting(FieldSchema::getName)
                .containsExactly("id", "city");
    }

    @Test
    void anExternalTableIsLoadedWhereItLiesAndKeepsItsFilesWhenDropped() throws Exception {
        Path elsewhere = folder.resolve("far/away/orders");
        Catalog theirs = stockPaimon();
        theirs.createDatabase("shop", false);
        theirs.createTable(
                Identifier.fromString(ORDERS),
                Schema.newBuilder()
                        .column("id", DataTypes.INT())
                        .option("path", "file:" + elsewhere)
                        .build(),
                false);
        Shell shell = shellOn(options());

        shell.ok("load", ORDERS, shell.write("a.csv", "id\n1\n"));
        shell.ok("table", "drop", ORDERS);

        assertThat(elsewhere.resolve("snapshot/snapshot-1")).exists();
        assertThat(theirs.listTables("shop")).isEmpty();
    }

    @Test
    void aNameThatHiveWouldFoldOrHasGivenAwayIsRefused() throws Exception {
        Shell shell = shellOn(options());
        shell.ok("load", ORDERS, shell.write("a.csv", "id\n1\n"));
        Table plain = server.client().getTable("shop", "orders");
        plain.setTableName("plain");
        plain.getSd().setInputFormat("org.apache.hadoop.mapred.TextInputFormat");
        plain.getSd().setLocation("file:" + folder.resolve("plain"));
        server.client().createTable(plain);

        assertThat(shell.run("load", "shop.Orders", "a.csv", "--json").exits(1).out())
                .contains("lower case");
        assertThat(shell.run("load", "shop.plain", "a.csv", "--json").exits(1).out())
                .contains("not a Paimon table");
        assertThat(shell.rows(ORDERS)).containsExactly("1");
    }
}
