package dev.inlet.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlet.command.Shell;
import dev.inlet.flink.Flink;
import dev.inlet.flink.FlinkJvm;
import dev.inlet.flink.UsesFlink;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What holds on every catalog that the tests' Flink can open too. It has no file system for S3. */
@UsesFlink
abstract class SharedCatalogContract extends CatalogContract {
    Map<String, String> optionsOfOtherEngines() {
        return options();
    }

    /** Flink writes first: Paimon 2.0's REST server takes no commit from 1.3.1 after one that carries a UUID. */
    @Test
    void flinkAndInletShareATable(FlinkJvm jvm) throws IOException {
        Flink flink = new Flink(jvm, optionsOfOtherEngines());
        flink.sql("CREATE DATABASE shop");
        flink.sql("CREATE TABLE shop.orders (id BIGINT)");
        flink.sql("INSERT INTO shop.orders VALUES (1)");
        Shell shell = shellOn(options());
        shell.ok("load", ORDERS, shell.write("b.csv", "id,note\n2,b\n"));
        flink.sql("ALTER TABLE shop.orders RENAME note TO remark");
        shell.ok("load", ORDERS, shell.write("c.csv", "id,remark\n3,c\n"));

        assertThat(flink.sql("SELECT id, COALESCE(remark, '-') FROM shop.orders"))
                .containsExactlyInAnyOrder(List.of("1", "-"), List.of("2", "b"), List.of("3", "c"));
        assertThat(shell.rows(ORDERS)).containsExactly("1,", "2,b", "3,c");
    }
}
