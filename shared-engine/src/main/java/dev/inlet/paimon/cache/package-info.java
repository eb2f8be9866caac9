/**
 * Cache routing: which requests for a table's files may go to a cache in front of its bucket, and the store that sends
 * them there. It knows Paimon's file names, and touches only the object store port.
 */
@NullMarked
package dev.inlet.paimon.cache;

import org.jspecify.annotations.NullMarked;
