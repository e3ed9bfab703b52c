/**
 * What a destination implements: {@link dev.headwater.sync.destination.DestinationFactory} is the
 * entry.
 */
@NullMarked
package dev.headwater.sync.destination;

import org.jspecify.annotations.NullMarked;
