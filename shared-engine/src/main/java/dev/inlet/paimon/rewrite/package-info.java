/** Changes to rows that are already in data files: statements, and the merge before an overwrite. It reads and writes data files, and commits nothing. */
@NullMarked
package dev.inlet.paimon.rewrite;

import org.jspecify.annotations.NullMarked;
