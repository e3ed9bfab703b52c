/** What a run is given: a connection as plain data, and its surroundings. */
@NullMarked
package dev.headwater.sync.connection;

import org.jspecify.annotations.NullMarked;
