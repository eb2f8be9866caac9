package dev.inlet.connect;

import java.util.List;

/**
 * How one engine gets at a table.
 *
 * @param notes what must be in place first
 * @param settings the statements, the command or the file's lines that set the engine up
 */
public record Connection(List<String> notes, List<String> settings, String query) {}
