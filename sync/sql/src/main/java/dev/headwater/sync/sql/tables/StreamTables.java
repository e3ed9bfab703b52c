package dev.headwater.sync.sql.tables;

import static dev.headwater.sync.sql.tables.NormalizationCheck.rows;
import static java.util.stream.Collectors.joining;

import dev.headwater.failure.Failure;
import dev.headwater.protocol.StreamId;
import dev.headwater.run.Doubt;
import dev.headwater.sync.catalog.Mode;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.sync.sql.database.Database;
import dev.headwater.sync.store.ConnectionState;
import dev.headwater.sync.store.StoredStream;
import dev.headwater.sync.store.StreamPosition;
import java.util.List;
import java.util.function.Consumer;

/**
 * Changes a connection's tables and their streams' positions in step. Every method belongs inside
 * one of the state's commits.
 */
public final class StreamTables {
  private final String connection;
  private final ConnectionState state;
  private final Database database;

  public StreamTables(Database database, String connection, ConnectionState state) {
    this.database = database;
    this.connection = connection;
    this.state = state;
  }

  /** Makes the raw table if it is missing, and a staging table if an attempt needs one. */
  public void prepare(StreamId id, boolean keepStagedRows) {
    StoredStream stream = state.get(id);
    if (!keepStagedRows) {
      database.execute("DROP TABLE IF EXISTS " + database.table(stream.tables().staging()));
    }
    create(stream.tables().raw());
    database.identifyRows(stream.tables().raw(), "_airbyte_ab_id");
    if (stream.position().inAttempt()) {
      create(stream.tables().staging());
    }
  }

  /** Adds records to staging during an attempt, and otherwise to the raw table. */
  public void append(StreamId id, List<RecordSpool> spools) {
    StoredStream stream = state.get(id);
    RowIds ids = idsOf(stream);
    long before = stream.position().lastRow();
    long[] row = {before};
    database.append(
        stream.position().inAttempt() ? stream.tables().staging() : stream.tables().raw(),
        writer -> {
          for (RecordSpool spool : spools) {
            spool.writeTo(writer, () -> ids.id(++row[0]));
          }
        });
    state.move(id, position -> position.plusRows(row[0] - before));
  }

  /**
   * Moves a finished attempt's rows, and its last records, into the raw table.
   *
   * @param resumesExactly whether the source repeats no record when it resumes
   * @param doubts those that forbid removing rows
   * @throws Failure {@code READ_IN_DOUBT} if there are doubts, and rows would be removed
   */
  public void finishAttempt(
      StreamId id,
      RecordSpool last,
      boolean resumesExactly,
      List<Doubt.Code> doubts,
      Consumer<String> warnings) {
    StoredStream stream = state.get(id);
    Mode mode = stream.mode();
    boolean hasRepeats =
        !mode.isIncremental()
            && stream.position().wasResumed()
            && !resumesExactly
            && !stream.layout().key().isEmpty();
    // Records that need no look go straight to the raw table, which saves copying them.
    boolean stagesLast = hasRepeats || !doubts.isEmpty();
    if (stagesLast) {
      append(id, List.of(last));
    }
    long replaced = hasRepeats ? new ResumeDuplicates(database, stream).drop() : 0;
    if (replaced > 0) {
      warnings.accept(
          "the resumed read brought other values for the key of %s, which they replace; if the key is not unique, sync again"
              .formatted(rows(replaced)));
    }
    if (!doubts.isEmpty() || (last.records() == 0 && isEmpty(stream.tables().staging()))) {
      long lost = new RemovedRows(database, stream, idsOf(stream)).count();
      if (lost > 0 && !doubts.isEmpty()) {
        throw new Failure(
            SyncError.READ_IN_DOUBT,
            null,
            "this read is in doubt (%s) and would remove %s, so the tables stay as they were"
                .formatted(
                    doubts.stream().map(String::valueOf).distinct().collect(joining(", ")),
                    rows(lost)));
      } else if (lost > 0) {
        warnings.accept("the source sent no record, so the table that had rows is now empty");
      }
    }
    unstage(stream);
    state.move(id, position -> position.endAttempt(mode != Mode.FULL_APPEND));
    if (!stagesLast) {
      append(id, List.of(last));
    }
    if (!mode.isIncremental()) {
      state.move(id, position -> position.withState(null));
    }
  }

  /** Discards what an attempt has read, so that the stream is next read from its start. */
  public void restartAttempt(StreamId id) {
    state.move(id, StreamPosition::startAttempt);
    prepare(id, false);
  }

  /**
   * Brings the typed tables up to date with the raw one, unless an attempt is unfinished.
   *
   * @param cursorFormats the datetime formats of the stream's cursor, if they are known
   * @return how many values did not fit their columns
   */
  public long normalize(StreamId id, List<String> cursorFormats, Consumer<String> warnings) {
    StoredStream stream = state.get(id);
    if (stream.position().inAttempt()) {
      return 0;
    }
    Normalization normalization =
        new Normalization(database, stream, idsOf(stream), cursorFormats, warnings);
    long misfits = normalization.run();
    state.put(normalization.stream());
    return misfits;
  }

  private void unstage(StoredStream stream) {
    if (stream.mode() == Mode.OVERWRITE || stream.mode() == Mode.APPEND) {
      database.replace(stream.tables().raw(), stream.tables().staging());
    } else {
      String staging = database.table(stream.tables().staging());
      database.execute(
          "INSERT INTO " + database.table(stream.tables().raw()) + " SELECT * FROM " + staging);
      database.execute("DROP TABLE " + staging);
    }
  }

  private boolean isEmpty(String table) {
    return !database.exists("SELECT 1 FROM " + database.table(table));
  }

  private void create(String table) {
    database.execute(
        """
        CREATE TABLE IF NOT EXISTS %s (_airbyte_ab_id UUID NOT NULL,
          _airbyte_emitted_at TIMESTAMPTZ NOT NULL, _airbyte_data JSON NOT NULL)"""
            .formatted(database.table(table)));
  }

  private RowIds idsOf(StoredStream stream) {
    return RowIds.of(connection, stream.tables());
  }
}
