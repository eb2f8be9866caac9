/** The object store on HDFS, for warehouses that lie there. */
@NullMarked
package dev.inlet.hdfs;

import org.jspecify.annotations.NullMarked;
