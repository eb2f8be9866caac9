package dev.inlet.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlet.connect.Lake;
import dev.inlet.connect.QueryEngine;
import dev.inlet.local.FolderStore;
import dev.inlet.paimon.PaimonCatalog;
import dev.inlet.port.CatalogTable;
import dev.inlet.port.ForwardingStore;
import dev.inlet.table.TableName;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ConnectTest {
    private Shell shell;

    @BeforeEach
    void createTable(@TempDir Path directory) {
        shell = new Shell(directory);
        shell.apply("table: shop.Orders\ncolumns: [{name: id, type: INT}]").exits(0);
    }

    private String inS3(QueryEngine engine, Map<String, String> catalog, Map<String, String> environment) {
        ForwardingStore bucket = new ForwardingStore(new FolderStore(shell.home())) {
            @Override
            public String root() {
                return "s3://lake/";
            }
        };
        CatalogTable table = new PaimonCatalog(bucket, Map.of())
                .find(TableName.parse("shop.Orders"))
                .orElseThrow();
        return String.join("\n", engine.lines(engine.connect(new Lake(table, catalog, environment))));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            flink     | 'warehouse' = 'file:HOME/warehouse'
            spark     | --conf 'spark.sql.catalog.inlet.warehouse=file:HOME/warehouse'
            trino     | warehouse=file:HOME/warehouse
            doris     | "warehouse" = "file:HOME/warehouse"
            StarRocks | "paimon.catalog.warehouse" = "file:HOME/warehouse"
            duckdb    | iceberg_scan('HOME/warehouse/shop.db/Orders')
            athena    | Athena reads only S3
            """)
    void namesTheHomesWarehouse(String engine, String setting) {
        assertThat(shell.ok("table", "connect", "shop.Orders", "--engine", engine)
                        .out())
                .contains(setting.replace("HOME", shell.home().toString()));
        assertThat(shell.ok("table", "connect", "shop.Orders", "--engine", engine, "--json")
                        .field("engine"))
                .containsExactly(engine.toLowerCase(Locale.ROOT));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            FLINK     | paimon-s3                        | 's3.endpoint' = 'http://127.0.0.1:9'
            SPARK     | warehouse=s3://lake/warehouse    | inlet.s3.path.style.access=true
            TRINO     | s3.region=eu-west-1              | s3.path-style-access=true
            DORIS     | s3.eu-west-1.amazonaws.com       | "use_path_style" = "true"
            STARROCKS | "aws.s3.region" = "eu-west-1"    | "aws.s3.enable_ssl" = "false"
            DUCKDB    | REGION 'eu-west-1'               | ENDPOINT '127.0.0.1:9'
            ATHENA    | FROM "shop"."orders"             | inlet.iceberg: glue
            """)
    void namesTheRegionOrTheEndpointOfABucket(QueryEngine engine, String atAws, String elsewhere) {
        assertThat(inS3(engine, Map.of(), Map.of("AWS_REGION", "eu-west-1"))).contains(atAws);
        assertThat(inS3(engine, Map.of(), Map.of("AWS_ENDPOINT_URL", "http://127.0.0.1:9")))
                .contains(elsewhere);
    }

    @Test
    void namesTheCatalogInEachEnginesWords() {
        Map<String, String> hive = Map.of("metastore", "hive", "uri", "thrift://hms:9083", "table-default.bucket", "2");

        assertThat(inS3(QueryEngine.FLINK, hive, Map.of()))
                .contains("'metastore' = 'hive'", "'uri' = 'thrift://hms:9083'")
                .doesNotContain("table-default");
        assertThat(inS3(QueryEngine.DORIS, hive, Map.of()))
                .contains("\"hms\"", "\"hive.metastore.uris\" = \"thrift://hms:9083\"");
        assertThat(inS3(QueryEngine.STARROCKS, Map.of("metastore", "rest", "warehouse", "sales"), Map.of()))
                .contains("bypasses the rest catalog", "s3://lake/warehouse");
    }

    @ParameterizedTest
    @EnumSource
    void neverPrintsASecret(QueryEngine engine) {
        for (String uri : new String[] {
            "jdbc:postgresql://db/lake?password=hunter2",
            "jdbc:mysql://me:hunter2@db/lake",
            "jdbc:mysql://me:hunter2?x@db/lake",
            "jdbc:sqlserver://db;password=a@hunter2",
            "jdbc:oracle:thin:me/hunter2@db",
            "jdbc:mysql://(host=db,password=hunter2)/lake"
        }) {
            Map<String, String> catalog =
                    Map.of("metastore", "hive", "uri", uri, "token", "hunter2", "header.X-Key", "hunter2");
            Map<String, String> environment =
                    Map.of("AWS_SECRET_ACCESS_KEY", "hunter2", "AWS_ENDPOINT_URL", "http://me:hunter2@127.0.0.1:9");
            assertThat(inS3(engine, catalog, environment)).doesNotContain("hunter2");
        }
    }

    @Test
    void saysWhatIsMissing() {
        assertThat(shell.run("table", "connect", "shop.Orders", "--engine", "excel")
                        .exits(2)
                        .err())
                .contains("starrocks");
        shell.run("table", "connect", "shop.nothing", "--engine", "flink").exits(2);
        assertThat(shell.ok("table", "connect", "shop.Orders", "--engine", "duckdb")
                        .out())
                .contains("first give shop.Orders the option inlet.iceberg: files");

        shell.apply("table: shop.Orders\noptions: {inlet.iceberg: files}").exits(0);
        assertThat(shell.ok("table", "connect", "shop.Orders", "--engine", "duckdb")
                        .out())
                .doesNotContain("first give");
    }
}
