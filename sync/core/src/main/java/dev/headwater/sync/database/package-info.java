/** What differs between DuckDB and PostgreSQL. */
@NullMarked
package dev.headwater.sync.database;

import org.jspecify.annotations.NullMarked;
