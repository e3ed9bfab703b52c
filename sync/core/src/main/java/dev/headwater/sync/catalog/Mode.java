package dev.headwater.sync.catalog;

/** How a stream is read, and what becomes of the rows that it had. */
public enum Mode {
  OVERWRITE("full_refresh", "overwrite"),
  FULL_APPEND("full_refresh", "append"),
  APPEND("incremental", "append"),
  DEDUPLICATE("incremental", "append_dedup");

  private final String reading;
  private final String writing;

  Mode(String reading, String writing) {
    this.reading = reading;
    this.writing = writing;
  }

  /** A catalog's {@code sync_mode}. */
  public String reading() {
    return reading;
  }

  /** A catalog's {@code destination_sync_mode}. */
  public String writing() {
    return writing;
  }

  public boolean isIncremental() {
    return this == APPEND || this == DEDUPLICATE;
  }

  @Override
  public String toString() {
    return reading + " with " + writing;
  }
}
