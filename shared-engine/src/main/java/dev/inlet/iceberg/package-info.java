/**
 * Keeps Iceberg metadata over the data files of a table with {@code inlet.iceberg}. It is derived from the table alone,
 * needs no lock, and writes only under the table's {@code metadata/} folder and to the registry.
 */
@NullMarked
package dev.inlet.iceberg;

import org.jspecify.annotations.NullMarked;
