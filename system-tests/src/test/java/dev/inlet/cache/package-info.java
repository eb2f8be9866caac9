/** Cache routing, against endpoints that record each request and may be stale. */
@NullMarked
package dev.inlet.cache;

import org.jspecify.annotations.NullMarked;
