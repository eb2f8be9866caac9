/** Gives a host the catalog that its options describe, with the secrets and the stores that it needs. */
@NullMarked
package dev.inlet.catalogs;

import org.jspecify.annotations.NullMarked;
