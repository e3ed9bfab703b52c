/** Decides which streams a run reads and where each starts, and changes nothing. */
@NullMarked
package dev.headwater.sync.plan;

import org.jspecify.annotations.NullMarked;
