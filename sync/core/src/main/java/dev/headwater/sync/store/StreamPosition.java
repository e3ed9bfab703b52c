package dev.headwater.sync.store;

import org.jspecify.annotations.Nullable;

/**
 * How far a stream has come. Its raw rows are numbered as they are committed, and a number is never
 * used twice.
 *
 * @param state the source's state; during an attempt, where that resumes
 * @param lastRow the highest number given out
 * @param attemptFrom the number at which an unfinished read from the start began, whose rows are in
 *     staging; 0 if there is none
 * @param refreshedFrom the same for the last one that finished. Older rows are not current
 * @param normalizedRow the typed tables reflect the rows up to this one
 */
public record StreamPosition(
    @Nullable Object state,
    long lastRow,
    long attemptFrom,
    long refreshedFrom,
    long normalizedRow) {
  /** The bits of a row's number that count within one read. A resumed attempt skips past them. */
  public static final int READ_BITS = 40;

  public static final StreamPosition START = new StreamPosition(null, 0, 0, 0, 0);

  public boolean inAttempt() {
    return attemptFrom > 0;
  }

  /** Whether the unfinished attempt has rows of more than one read. */
  public boolean wasResumed() {
    return inAttempt() && attemptFrom >> READ_BITS != lastRow >> READ_BITS;
  }

  public StreamPosition withState(@Nullable Object other) {
    return new StreamPosition(other, lastRow, attemptFrom, refreshedFrom, normalizedRow);
  }

  public StreamPosition plusRows(long count) {
    return new StreamPosition(state, lastRow + count, attemptFrom, refreshedFrom, normalizedRow);
  }

  /** An attempt uses up a number, so that even one without rows counts as news. */
  public StreamPosition startAttempt() {
    return new StreamPosition(null, lastRow + 1, lastRow + 1, refreshedFrom, normalizedRow);
  }

  /** Starts an attempt whose number is no lower than this. */
  public StreamPosition startAttemptAt(long number) {
    return plusRows(Math.max(0, number - 1 - lastRow)).startAttempt();
  }

  public StreamPosition resumeAttempt() {
    return plusRows((((lastRow >> READ_BITS) + 1) << READ_BITS) - lastRow);
  }

  /** Ends the attempt. If it supersedes the older rows, those stop being current. */
  public StreamPosition endAttempt(boolean supersedes) {
    return new StreamPosition(
        state, lastRow, 0, supersedes ? attemptFrom : refreshedFrom, normalizedRow);
  }

  public StreamPosition normalizedTo(long row) {
    return new StreamPosition(state, lastRow, attemptFrom, refreshedFrom, row);
  }
}
