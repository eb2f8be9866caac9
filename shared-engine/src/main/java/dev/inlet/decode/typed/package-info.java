/** Paimon's own rows as input, so that rows of one table fit another by the same rules as those of a file. */
@NullMarked
package dev.inlet.decode.typed;

import org.jspecify.annotations.NullMarked;
