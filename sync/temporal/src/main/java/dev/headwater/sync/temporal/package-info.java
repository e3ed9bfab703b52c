/** Runs connections on Temporal: the scheduler behind {@code serve}, and {@code worker}. */
@NullMarked
package dev.headwater.sync.temporal;

import org.jspecify.annotations.NullMarked;
