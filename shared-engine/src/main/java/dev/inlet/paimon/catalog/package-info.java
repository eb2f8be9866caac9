/**
 * The kinds of catalog. Each finds tables and says how their snapshots are created; all reach the files through the
 * object store port. Whatever a catalog's server does other than answer is an outage.
 */
@NullMarked
package dev.inlet.paimon.catalog;

import org.jspecify.annotations.NullMarked;
