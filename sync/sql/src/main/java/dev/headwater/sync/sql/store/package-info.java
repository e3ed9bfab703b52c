/** Keeps connections' state and history in tables beside the synced ones. */
@NullMarked
package dev.headwater.sync.sql.store;

import org.jspecify.annotations.NullMarked;
