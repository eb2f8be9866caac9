package dev.inlet.aws;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlet.port.IcebergRegistry;
import dev.inlet.port.IcebergRegistry.Column;
import dev.inlet.port.IcebergRegistry.Entry;
import dev.inlet.table.InvalidTable;
import dev.inlet.table.TableName;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import software.amazon.awssdk.services.glue.GlueClient;
import software.amazon.awssdk.services.glue.model.Table;

class GlueRegistryTest {
    private static final String LOCATION = "s3://lake/warehouse/shop.db/Orders";

    @RegisterExtension
    final Moto moto = new Moto();

    private final TableName name =
            new TableName("shop_" + Long.toHexString(UUID.randomUUID().getMostSignificantBits()), "Orders");
    private IcebergRegistry registry;
    private GlueClient glue;

    @BeforeEach
    void connect() {
        registry = new GlueRegistry(Map.of("AWS_ENDPOINT_URL", moto.url()));
        glue = moto.aws().client(GlueClient.builder());
    }

    private static Entry entry(String location, String uuid, long version) {
        return new Entry(location, uuid, version, uuid + "/v" + version, List.of(new Column("id", "bigint")));
    }

    private List<Table> tables() {
        return glue.getTables(request -> request.databaseName(name.database())).tableList();
    }

    @Test
    void createsTheDatabaseAndAnIcebergTableInLowerCase() {
        registry.register(name, entry(LOCATION, "a", 1));

        Table table = tables().get(0);
        assertThat(table.name()).isEqualTo("orders");
        assertThat(table.parameters())
                .containsEntry("table_type", "ICEBERG")
                .containsEntry("metadata_location", "a/v1");
        assertThat(table.storageDescriptor().columns().get(0).type()).isEqualTo("bigint");
    }

    @Test
    void movesOnlyForwardUntilTheTableIsANewOne() {
        registry.register(name, entry(LOCATION, "a", 1));
        registry.register(name, entry(LOCATION, "a", 10));
        registry.register(name, entry(LOCATION, "a", 9));
        assertThat(tables().get(0).parameters()).containsEntry("metadata_location", "a/v10");

        registry.register(name, entry(LOCATION, "b", 1));
        assertThat(tables().get(0).parameters()).containsEntry("metadata_location", "b/v1");
    }

    @Test
    void leavesAnotherTableOfThatNameAlone() {
        registry.register(name, entry(LOCATION, "a", 1));

        assertThatThrownBy(() -> registry.register(name, entry("s3://other/orders", "b", 2)))
                .isInstanceOf(InvalidTable.class)
                .hasMessageContaining("Delete or rename it there");
        registry.unregister(name, "s3://other/orders");
        assertThat(tables().get(0).parameters()).containsEntry("metadata_location", "a/v1");

        registry.unregister(name, LOCATION);
        registry.unregister(name, LOCATION);
        assertThat(tables()).isEmpty();
    }
}
