/**
 * Finds the payloads that paths, descriptors and views name, for loads and for reads. A producer writes those, so
 * nothing here reads an object that {@link dev.inlet.blob.BlobSources} has not let through.
 */
@NullMarked
package dev.inlet.blob;

import org.jspecify.annotations.NullMarked;
