/** Turns any database's tables and log into records and states. */
@NullMarked
package dev.headwater.sync.capture.read;

import org.jspecify.annotations.NullMarked;
