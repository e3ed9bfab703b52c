/** Runs one sync of a connection: from a source to tables, or to another destination. */
@NullMarked
package dev.headwater.sync;

import org.jspecify.annotations.NullMarked;
