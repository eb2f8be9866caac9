package dev.inlet.ledger;

import dev.inlet.table.TableName;

/** Says which table an event from somebody else's folder may be for. The table's own options decide. */
public record Subscription(TableName table, String folder) {}
