/** Databases as sources: {@link dev.headwater.sync.capture.DatabaseSourceFactory} is the entry. */
@NullMarked
package dev.headwater.sync.capture;

import org.jspecify.annotations.NullMarked;
