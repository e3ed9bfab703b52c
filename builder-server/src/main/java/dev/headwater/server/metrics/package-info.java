/** The connections' figures, for Prometheus. */
@NullMarked
package dev.headwater.server.metrics;

import org.jspecify.annotations.NullMarked;
