package dev.headwater.sync.capture.database;

import dev.headwater.protocol.StreamId;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The committed changes of some tables, in the order of their commits. Places in the log are
 * numbers that are never negative, and that rise with each change to a row.
 */
public interface ChangeLog extends AutoCloseable {
  /** It is asked before a row is converted, since an unwanted one may have older columns. */
  interface Wanted {
    boolean test(StreamId table, long order);
  }

  /** Where the log was opened. */
  Position start();

  /**
   * What holds a table's rows, if a rewrite changes that and the log has no word of it. A column
   * that came along with a rewrite may have values that no default tells of any more.
   */
  default @Nullable String fileOf(StreamId table) {
    return null;
  }

  /**
   * Where the log stands now. Unless it has been read that far already, {@link #next} will bring a
   * commit at this place or past it, however quiet the tables are. Every transaction that has
   * committed by now comes no later than that one.
   */
  long mark();

  /** Waits until queries of these tables see each change whose place is below the last mark. */
  void awaitWriters(List<Table> tables);

  /** The next event, or null if none comes in time. Those that are not wanted are passed over. */
  @Nullable LogEvent next(Duration timeout, Wanted wanted);

  /** The position is durable at the destination. Another thread than the reader's calls this. */
  void acknowledge(Position position);

  /** How much log the server has from this position on, or null if it does not say. */
  @Nullable Long retainedBytes(Position position);

  /** Stops reading. {@link #retainedBytes} can still be asked. */
  @Override
  void close();
}
