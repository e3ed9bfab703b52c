package dev.headwater.cli;

/** The exit statuses that mean the same in every command. */
public final class ExitStatus {
  public static final int FAILED = 1;
  public static final int MISUSED = 2;

  // Shells report a signal as 128 plus its number: these are SIGINT and SIGPIPE.
  public static final int INTERRUPTED = 130;
  public static final int OUTPUT_CLOSED = 141;

  private ExitStatus() {}
}
