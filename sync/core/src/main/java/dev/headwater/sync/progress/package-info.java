/** What a run has done so far. */
@NullMarked
package dev.headwater.sync.progress;

import org.jspecify.annotations.NullMarked;
