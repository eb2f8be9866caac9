/** Spells the settings with which other engines query a table. It never prints a secret. */
@NullMarked
package dev.inlet.connect;

import org.jspecify.annotations.NullMarked;
