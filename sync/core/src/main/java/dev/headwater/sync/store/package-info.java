/** What a connection keeps in its database besides rows: state, schemas and history. */
@NullMarked
package dev.headwater.sync.store;

import org.jspecify.annotations.NullMarked;
