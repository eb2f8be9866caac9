package dev.inlet.decode.csv;

import java.util.List;

/**
 * A file's columns, and where its data starts.
 *
 * @param required how many fields a record must have; any columns after them have no name
 * @param start where the header starts, or the data if there is none
 * @param lines the lines before the data
 * @param quoted whether its writer quotes even what needs no quotes
 */
record Header(List<String> names, int required, long start, long dataStart, long lines, boolean quoted) {}
