/** A session with a SQL database, and what each kind of database must supply. */
@NullMarked
package dev.headwater.sync.sql.database;

import org.jspecify.annotations.NullMarked;
