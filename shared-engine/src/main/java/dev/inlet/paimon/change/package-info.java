/**
 * What changed in a table between two snapshots. Changes come from comparing the table's states where a commit has
 * touched them, so no changelog is needed, and a compaction shows nothing.
 */
@NullMarked
package dev.inlet.paimon.change;

import org.jspecify.annotations.NullMarked;
