/** What is remembered of a connection between runs: state, schemas and history. */
@NullMarked
package dev.headwater.sync.store;

import org.jspecify.annotations.NullMarked;
