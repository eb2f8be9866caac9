package dev.inlet.paimon.catalog;

import dev.inlet.port.Outage;
import dev.inlet.table.TableName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The tables of all databases. Those whose names inlet cannot spell are left out. */
final class Listing {
    private static final Logger LOG = LoggerFactory.getLogger(Listing.class);

    private Listing() {}

    static void log(Outage passedOver) {
        LOG.warn("A database is left out. {}", passedOver.getMessage());
    }

    static List<TableName> of(
            List<String> databases, Function<String, List<String>> tablesOf, Consumer<Outage> passedOver) {
        List<TableName> tables = new ArrayList<>();
        for (String database : databases.stream().filter(TableName::isValid).toList()) {
            try {
                tablesOf.apply(database).stream()
                        .filter(TableName::isValid)
                        .forEach(table -> tables.add(new TableName(database, table)));
            } catch (Outage outage) {
                passedOver.accept(outage);
            }
        }
        tables.sort(Comparator.comparing(TableName::toString));
        return tables;
    }
}
