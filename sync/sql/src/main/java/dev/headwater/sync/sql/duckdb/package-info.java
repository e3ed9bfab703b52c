/** What is particular to DuckDB. */
@NullMarked
package dev.headwater.sync.sql.duckdb;

import org.jspecify.annotations.NullMarked;
