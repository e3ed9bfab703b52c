/** Runs a folder's connections, each sync in a process of its own, and tells how they stand. */
@NullMarked
package dev.headwater.sync.schedule;

import org.jspecify.annotations.NullMarked;
