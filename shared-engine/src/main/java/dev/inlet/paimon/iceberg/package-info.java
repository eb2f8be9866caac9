/** Finds the data files that a reader which cannot merge, such as Iceberg's, may be shown. It writes nothing. */
@NullMarked
package dev.inlet.paimon.iceberg;

import org.jspecify.annotations.NullMarked;
