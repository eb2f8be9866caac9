/**
 * Paimon's bucket modes, one layout for each: how a table's batches are ordered and split, which bucket a row goes to,
 * and which tables cannot be written. It may read a table and write its indexes, and commits nothing.
 */
@NullMarked
package dev.inlet.paimon.layout;

import org.jspecify.annotations.NullMarked;
