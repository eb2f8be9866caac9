package dev.inlet.read;

import java.util.List;

/**
 * How the table that changes are applied to tells its rows apart.
 *
 * @param columns those of the source that decide a row's key there
 * @param aggregates whether an update must take its old values back even where the key stays
 */
public record Keying(List<String> columns, boolean aggregates) {}
