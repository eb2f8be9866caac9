package dev.inlet.connect;

import dev.inlet.table.TableName;

/** The little SQL that the engines share. */
final class Sql {
    private Sql() {}

    static String standardText(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    static String mySqlText(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    /** Always quoted, since every engine reserves other words. A table's name holds no quotes. */
    static String name(TableName name, char quote) {
        return quote + name.database() + quote + "." + quote + name.table() + quote;
    }

    static String firstRows(String source) {
        return "SELECT * FROM " + source + " LIMIT 10;";
    }
}
