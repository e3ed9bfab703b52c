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
public record Position(
    @Nullable Object state,
    long lastRow,
    long attemptFrom,
    long refreshedFrom,
    long normalizedRow) {
  /** The bits of a row's number that count within one read. A resumed attempt skips past them. */
  public static final int READ_BITS = 40;

  public static final Position START = new Position(null, 0, 0, 0, 0);

  public boolean inAttempt() {
    return attemptFrom > 0;
  }

  /** Whether the unfinished attempt has rows of more than one read. */
  public boolean wasResumed() {
    return inAttempt() && attemptFrom >> READ_BITS != lastRow >> READ_BITS;
  }

  public Position withState(@Nullable Object other) {
    return new Position(other, lastRow, attemptFrom, refreshedFrom, normalizedRow);
  }

  public Position plusRows(long count) {
    return new Position(state, lastRow + count, attemptFrom, refreshedFrom, normalizedRow);
  }

  /** An attempt uses up a number, so that even one without rows counts as news. */
  public Position startAttempt() {
    return new Position(null, lastRow + 1, lastRow + 1, refreshedFrom, normalizedRow);
  }

  /** Starts an attempt whose number is no lower than this. */
  public Position startAttemptAt(long number) {
    return plusRows(Math.max(0, number - 1 - lastRow)).startAttempt();
  }

  public Position resumeAttempt() {
    return plusRows((((lastRow >> READ_BITS) + 1) << READ_BITS) - lastRow);
  }

  /** Ends the attempt. If it supersedes the older rows, those stop being current. */
  public Position endAttempt(boolean supersedes) {
    return new Position(state, lastRow, 0, supersedes ? attemptFrom : refreshedFrom, normalizedRow);
  }

  public Position normalizedTo(long row) {
    return new Position(state, lastRow, attemptFrom, refreshedFrom, row);
  }
}
