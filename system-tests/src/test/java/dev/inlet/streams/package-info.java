/** Streams, on a local home: what they read, the protocol under named faults, and the commands. */
@NullMarked
package dev.inlet.streams;

import org.jspecify.annotations.NullMarked;
