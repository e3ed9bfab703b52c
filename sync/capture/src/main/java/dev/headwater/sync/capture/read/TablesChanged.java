package dev.headwater.sync.capture.read;

/** Ends a read before it saves a state under a description of the tables that no longer holds. */
public final class TablesChanged extends RuntimeException {
  public TablesChanged() {
    super(null, null, false, false);
  }
}
