/** The codes of a sync's failures and warnings. */
@NullMarked
package dev.headwater.sync.failure;

import org.jspecify.annotations.NullMarked;
