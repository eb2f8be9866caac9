/** One suite on every kind of catalog and warehouse, against real servers on loopback. */
@NullMarked
package dev.inlet.catalog;

import org.jspecify.annotations.NullMarked;
