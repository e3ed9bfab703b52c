/** Syncs into a connector's local DuckDB, and shows its tables. */
package dev.headwater.server.syncs;
