/**
 * DuckDB and PostgreSQL as destinations: their factories, and the loading of records into tables.
 */
@NullMarked
package dev.headwater.sync.sql;

import org.jspecify.annotations.NullMarked;
