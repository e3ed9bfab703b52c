package dev.headwater.sync.capture.database;

import dev.headwater.protocol.StreamId;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One database as a source. It reports what fails as a {@link dev.headwater.failure.Failure}, with
 * the code {@code SOURCE_UNREACHABLE} if a new session may do better.
 *
 * <p>A row is a new, mutable map of JSON values. Its values are the same whether it comes from a
 * query or from the log.
 */
public interface SourceDatabase extends AutoCloseable {
  /** Every table. It is asked every few seconds, so it must be cheap. */
  Set<StreamId> tableIds();

  /**
   * These tables as they are now, less those that are gone. It is asked before each state, and must
   * give equal answers for as long as the tables have not changed.
   */
  List<Table> describe(Collection<StreamId> ids);

  /**
   * What stands in the way of reading these tables. It changes nothing.
   *
   * @param logged those of the tables that are to be read from the log
   * @param saved where that would go on; null if it would begin
   */
  List<Finding> check(List<Table> tables, List<Table> logged, @Nullable Position saved);

  /**
   * The key of the row that is so many rows past this one, or null if the table ends before that.
   *
   * @param after null for the table's start
   */
  @Nullable List<String> keyAfter(Table table, @Nullable List<String> after, int rows);

  /** Streams the rows of a range, in any order. Several threads may call it at once. */
  void read(Table table, KeyRange range, Consumer<Map<String, @Nullable Object>> rows);

  /** Streams the rows whose cursor is at least this value, which is spelled as in a row. */
  void readFrom(
      Table table, Column cursor, Object lowest, Consumer<Map<String, @Nullable Object>> rows);

  /** A column's highest value that is not above the limit, if there is a limit. */
  @Nullable Object highest(Table table, Column cursor, @Nullable Object limit);

  /**
   * Opens the log of these tables after a saved position, and acknowledges that. Without one, the
   * log opens where it stands now.
   *
   * @throws dev.headwater.failure.Failure {@code LOG_GAP} unless all that follows it is there
   */
  ChangeLog openLog(@Nullable Position saved, List<Table> tables);

  /** The fields that tell a record's place in the log, such as {@code _ab_cdc_lsn}. */
  List<Column> placeFields();

  /** Gives a row those fields. */
  void putPlace(long order, Map<String, @Nullable Object> row);

  /** Drops what the server holds for this connection, and returns what it did, in sentences. */
  default List<String> release(@Nullable Position saved) {
    return List.of("the server holds nothing for this connection");
  }

  /** Also ends the queries that other threads are in. */
  @Override
  void close();
}
