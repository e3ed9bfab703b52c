package dev.headwater.sync.capture.read;

import static java.util.stream.Collectors.joining;

import dev.headwater.failure.Failure;
import dev.headwater.protocol.Checkpoint;
import dev.headwater.sync.capture.database.ChangeLog;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.sync.progress.RunMessage;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Starts the snapshots by which tables join the log, and deals with the rows that they had. */
record Joining(ReadContext context, ChangeLog log, Records records) {

  /**
   * Lets each table go on from its saved state if that still holds, and starts the others.
   *
   * @param continues whether the log goes on from the position that was saved with those states
   */
  void resume(Collection<TableState> tables, Checkpoint saved, boolean continues) {
    List<TableState> joining = new ArrayList<>();
    for (TableState table : tables) {
      Object state = saved.streams().get(table.table().id());
      if (state == null || StateFormat.isEmpty(state)) {
        // The stream may have rows from a time when it was read in another way.
        boolean unused = tryToEmpty(table);
        joining.add(table);
        continue;
      }
      TableState.Outdated outdated = continues ? table.resume(state) : TableState.Outdated.STORAGE;
      if (outdated == TableState.Outdated.STORAGE) {
        replace(table, "it was replaced, left the log for a time, or lost or gained a partition");
        joining.add(table);
      } else if (outdated == TableState.Outdated.COLUMNS_CHANGED) {
        replace(table, "a column has another name, type or expression");
        joining.add(table);
      } else if (outdated != null && tryToEmpty(table)) {
        warn(table, "it is read anew, since a column has gone, or has come with values");
        joining.add(table);
      } else if (outdated != null) {
        warn(table, "its columns changed; refresh it to bring its older rows up to date");
      }
    }
    begin(joining);
  }

  void restart(TableState table, String cause) {
    replace(table, cause);
    begin(List.of(table));
  }

  void truncate(TableState table) {
    if (table.deduplicated()) {
      empty(table, "it was truncated");
    } else {
      warn(table, "it was truncated, which a stream that appends has no record of");
    }
  }

  void warnOfOmissions(TableState table) {
    warn(
        table,
        "its rows keep being deleted before the values that the log leaves out can be looked up, so a row may show an older version until it goes");
  }

  private void begin(List<TableState> tables) {
    if (!tables.isEmpty()) {
      long mark = log.mark();
      log.awaitWriters(tables.stream().map(TableState::table).toList());
      tables.forEach(table -> table.beginSnapshot(mark, records.nextCursor()));
    }
  }

  private void replace(TableState table, String cause) {
    if (table.deduplicated()) {
      empty(table, cause);
    }
    warn(table, "it is read anew, since " + cause);
  }

  private void empty(TableState table, String cause) {
    if (!tryToEmpty(table)) {
      throw new Failure(
          SyncError.TABLE_EMPTIED,
          null,
          "%s must be refreshed, since %s, and this destination cannot be told to drop its rows"
              .formatted(table.table().id(), cause));
    }
  }

  private boolean tryToEmpty(TableState table) {
    return table.deduplicated() && context.sink().emptied(table.table().id());
  }

  private void warn(TableState table, String text) {
    context.progress().report(RunMessage.warning(table.table().id(), text));
  }
}
