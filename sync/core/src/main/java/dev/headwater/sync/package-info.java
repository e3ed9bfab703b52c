/** The entry to a sync: {@link dev.headwater.sync.Sync} turns a connection into a run. */
@NullMarked
package dev.headwater.sync;

import org.jspecify.annotations.NullMarked;
