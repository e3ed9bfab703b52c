/** The streams of a connection: their modes, keys, cursors and typed fields. */
@NullMarked
package dev.headwater.sync.catalog;

import org.jspecify.annotations.NullMarked;
