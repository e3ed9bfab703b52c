/**
 * What each kind of database implements: {@link dev.headwater.sync.capture.database.SourceDatabase}
 * is the entry.
 */
@NullMarked
package dev.headwater.sync.capture.database;

import org.jspecify.annotations.NullMarked;
