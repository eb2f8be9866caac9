/** How Paimon keeps BLOBs: the rules for their tables, packs with their sidecars, and views. */
@NullMarked
package dev.inlet.paimon.blob;

import org.jspecify.annotations.NullMarked;
