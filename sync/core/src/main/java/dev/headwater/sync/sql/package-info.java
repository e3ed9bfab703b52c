/** The destinations that load a SQL database, and the tables that keep state and history. */
@NullMarked
package dev.headwater.sync.sql;

import org.jspecify.annotations.NullMarked;
