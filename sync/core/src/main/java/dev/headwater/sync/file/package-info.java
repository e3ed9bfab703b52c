/** A connection's file, and the connection that it describes. */
@NullMarked
package dev.headwater.sync.file;

import org.jspecify.annotations.NullMarked;
