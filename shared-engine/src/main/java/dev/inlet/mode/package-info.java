/** What loads and statements ask of a table besides adding rows, checked against that table. It reads no store and writes nothing. */
@NullMarked
package dev.inlet.mode;

import org.jspecify.annotations.NullMarked;
