/** Where records go, and when their state is committed. */
@NullMarked
package dev.headwater.sync.destination;

import org.jspecify.annotations.NullMarked;
