/** What a run has done so far, and how it tells its front end. */
@NullMarked
package dev.headwater.sync.progress;

import org.jspecify.annotations.NullMarked;
