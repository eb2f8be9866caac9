/**
 * Streams: named positions in a table's history. A stream's range is admitted as a load of its target, and the rest of
 * the protocol does not know it from any other load.
 */
@NullMarked
package dev.inlet.stream;

import org.jspecify.annotations.NullMarked;
