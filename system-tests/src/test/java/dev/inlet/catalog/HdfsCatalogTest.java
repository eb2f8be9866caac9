package dev.inlet.catalog;

import dev.inlet.contract.ObjectStoreContract;
import dev.inlet.hdfs.HdfsStore;
import dev.inlet.port.ObjectStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

/** The filesystem catalog on HDFS. */
@Tag("long")
class HdfsCatalogTest extends SharedCatalogContract {
    private static MiniDFSCluster cluster;

    private final String root = "hdfs://127.0.0.1:" + cluster.getNameNodePort() + "/" + UUID.randomUUID() + "/";

    @BeforeAll
    static void startCluster(@TempDir Path disks) throws IOException {
        Configuration settings = new Configuration();
        settings.setInt("dfs.replication", 1);
        // A client that is told to wait for the last block sleeps for 400 ms.
        settings.setInt("dfs.namenode.file.close.num-committed-allowed", 1);
        cluster = new MiniDFSCluster.Builder(settings, disks.toFile()).build();
    }

    @AfterAll
    static void stopCluster() {
        cluster.shutdown();
    }

    @Override
    Map<String, String> options() {
        return Map.of("warehouse", root + "lake", "hadoop.dfs.replication", "1");
    }

    @Override
    Map<String, String> optionsInAnOutage() throws IOException {
        return Map.of("warehouse", "hdfs://" + closedLater(new HangingUp()).address() + "/lake");
    }

    @Nested
    class Store extends ObjectStoreContract {
        @Override
        protected ObjectStore newStore(int pageObjects) {
            return new HdfsStore(root, options(), Map.of(), pageObjects);
        }
    }
}
