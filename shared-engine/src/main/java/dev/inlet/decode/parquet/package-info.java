/**
 * Parquet. Footers, page headers and the rarest encodings are parquet-java's. Pages are read here, a column at a time,
 * because its file reader needs Hadoop's configuration and holds a whole row group in memory.
 */
@NullMarked
package dev.inlet.decode.parquet;

import org.jspecify.annotations.NullMarked;
