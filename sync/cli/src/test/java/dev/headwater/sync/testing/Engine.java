package dev.headwater.sync.testing;

/** The databases that tests run on. */
public enum Engine {
  DUCKDB,
  POSTGRES
}
