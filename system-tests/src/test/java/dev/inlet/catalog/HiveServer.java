package dev.inlet.catalog;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Executors;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.DefaultPartitionExpressionProxy;
import org.apache.hadoop.hive.metastore.HiveMetaStore;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;
import org.apache.hadoop.hive.metastore.TSetIpAddressProcessor;
import org.apache.hadoop.hive.metastore.txn.TxnDbUtil;
import org.apache.paimon.utils.FileIOUtils;
import org.apache.thrift.server.TServer;
import org.apache.thrift.server.TThreadPoolServer;
import org.apache.thrift.transport.TServerSocket;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Hive's metastore over Thrift, on Derby in memory, started once for all tests. Each drops the databases that it made. */
public final class HiveServer implements BeforeEachCallback {
    private record Running(TServer server, String uri, HiveMetaStoreClient client, Path scratch)
            implements AutoCloseable {
        @Override
        public void close() {
            client.close();
            server.stop();
            FileIOUtils.deleteDirectoryQuietly(scratch.toFile());
        }
    }

    private Running running;

    @Override
    public void beforeEach(ExtensionContext context) throws Exception {
        ExtensionContext.Store shared = context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL);
        running = shared.get(Running.class, Running.class);
        if (running == null) {
            running = start(Files.createTempDirectory("hive"));
            shared.put(Running.class, running);
        }
    }

    public String uri() {
        return running.uri();
    }

    public HiveMetaStoreClient client() {
        return running.client();
    }

    /** Hive's own launcher would listen on every interface. */
    private static Running start(Path scratch) throws Exception {
        System.setProperty(
                "derby.stream.error.file", scratch.resolve("derby.log").toString());
        HiveConf conf = new HiveConf();
        conf.set("javax.jdo.option.ConnectionURL", "jdbc:derby:memory:metastore;create=true");
        conf.set("hive.metastore.warehouse.dir", "file:" + scratch.resolve("hive"));
        conf.set("hive.metastore.expression.proxy", DefaultPartitionExpressionProxy.class.getName());
        conf.set("hive.metastore.schema.verification", "false");
        conf.set("datanucleus.schema.autoCreateAll", "true");
        conf.set("datanucleus.connectionPoolingType", "HikariCP");
        TxnDbUtil.prepDb(conf);
        TServerSocket socket = new TServerSocket(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        TServer server = new TThreadPoolServer(new TThreadPoolServer.Args(socket)
                .executorService(Executors.newCachedThreadPool(HiveServer::daemon))
                .stopTimeoutVal(0)
                .processor(new TSetIpAddressProcessor<>(HiveMetaStore.newRetryingHMSHandler("test", conf, false))));
        daemon(server::serve).start();
        String uri = "thrift://127.0.0.1:" + socket.getServerSocket().getLocalPort();
        HiveConf remote = new HiveConf();
        remote.set("hive.metastore.uris", uri);
        return new Running(server, uri, new HiveMetaStoreClient(remote), scratch);
    }

    private static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "hive-metastore");
        thread.setDaemon(true);
        return thread;
    }
}
