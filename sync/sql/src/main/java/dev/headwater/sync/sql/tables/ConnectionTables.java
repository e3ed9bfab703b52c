package dev.headwater.sync.sql.tables;

import static java.util.stream.Collectors.joining;

import dev.headwater.failure.Failure;
import dev.headwater.protocol.StreamId;
import dev.headwater.run.Doubt;
import dev.headwater.sync.catalog.ConfiguredStream;
import dev.headwater.sync.catalog.Mode;
import dev.headwater.sync.catalog.TableOptions;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.sync.plan.PlannedStream;
import dev.headwater.sync.plan.Purge;
import dev.headwater.sync.sql.database.Database;
import dev.headwater.sync.sql.database.TableNames;
import dev.headwater.sync.store.ConnectionState;
import dev.headwater.sync.store.StoredStream;
import dev.headwater.sync.store.StreamPosition;
import dev.headwater.sync.store.Upkeep;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Changes a connection's tables and their streams' positions in step. Every method belongs inside
 * one of the state's commits.
 *
 * @param namesOfOthers the table names that other connections own
 */
public record ConnectionTables(
    Database database,
    String connection,
    ConnectionState state,
    Supplier<Set<String>> namesOfOthers) {
  /** Makes the raw table if it is missing, and a staging table if an attempt needs one. */
  public void prepare(StreamId id, boolean keepStagedRows) {
    TableNames names = of(id).names();
    if (!keepStagedRows) {
      database.drop(names.staging());
    }
    create(names.raw());
    database.identifyRows(names.raw(), "_airbyte_ab_id");
    if (state.get(id).position().inAttempt()) {
      create(names.staging());
    }
  }

  /** Purges what has become private, and turns the history off or on. */
  public void applyChoices(PlannedStream stream) {
    StreamId id = stream.id();
    Upkeep upkeep = state.get(id).upkeep();
    boolean versioned = stream.configured().tables().history();
    if (upkeep.expiredRow() > 0 && !database.tables().contains(of(id).names().raw())) {
      state.put(state.get(id).withUpkeep(upkeep.expiredTo(0)));
    }
    if (upkeep.versioned() && !versioned) {
      state.put(new LatestVersions(database, of(id)).turnOff());
    }
    Purge purge = stream.purge();
    if (purge != null) {
      state.put(new Purging(of(id), purge).run());
    }
    if (!upkeep.versioned() && versioned) {
      state.put(new LatestVersions(database, of(id)).turnOn());
    }
  }

  /** Removes what has expired. It belongs right after {@link #normalize}. */
  public void expire(StreamId id, TableOptions options, Consumer<Warning> warnings) {
    if (!state.get(id).position().inAttempt()) {
      state.put(Expiry.run(of(id), options, Instant.now(), warnings));
    }
  }

  /** Adds records to staging during an attempt, and otherwise to the raw table. */
  public void append(StreamId id, List<RecordSpool> spools) {
    StreamTables tables = of(id);
    StreamPosition before = tables.stream().position();
    long[] row = {before.lastRow()};
    database.append(
        before.inAttempt() ? tables.names().staging() : tables.names().raw(),
        writer -> {
          for (RecordSpool spool : spools) {
            spool.writeTo(writer, () -> tables.ids().id(++row[0]));
          }
        });
    state.move(id, position -> position.plusRows(row[0] - before.lastRow()));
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
      Consumer<Warning> warnings) {
    StreamTables tables = of(id);
    StoredStream stream = tables.stream();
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
    long replaced = hasRepeats ? new ResumeDuplicates(database, tables).drop() : 0;
    if (replaced > 0) {
      warnings.accept(
          new Warning(
              "the resumed read brought other values for the key of ",
              replaced,
              ", which they replace; if the key is not unique, sync again"));
    }
    if (!doubts.isEmpty()) {
      requireNoRemoval(tables, doubts);
    } else if (last.records() == 0
        && !database.exists("SELECT 1 FROM " + tables.staging())
        && new RemovedRows(database, tables).count() > 0) {
      warnings.accept(
          new Warning("the source sent no record, so the table that had rows is now empty"));
    }
    if (mode == Mode.OVERWRITE || mode == Mode.APPEND) {
      database.replace(tables.names().raw(), tables.names().staging());
    } else {
      database.merge(tables.names().raw(), tables.names().staging());
    }
    state.move(id, position -> position.endAttempt(mode != Mode.FULL_APPEND));
    if (!stagesLast) {
      append(id, List.of(last));
    }
    if (!mode.isIncremental()) {
      state.move(id, position -> position.withState(null));
    }
  }

  /** Makes a deduplicated stream's rows so far a thing of the past, as a refresh does. */
  public void supersede(StreamId id) {
    StreamPosition position = state.get(id).position();
    if (position.inAttempt()) {
      prepare(id, false);
    } else if (position.lastRow() > 0) {
      state.move(id, before -> before.startAttempt().endAttempt(true).withState(before.state()));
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
   * @return how many values did not fit their columns
   */
  public long normalize(ConfiguredStream stream, CursorOrder order, Consumer<Warning> warnings) {
    StreamId id = stream.id();
    if (state.get(id).position().inAttempt()) {
      return 0;
    }
    Normalization normalization =
        new Normalization(
            of(id), stream, new ChildNames(database, this::ownedNames), order, warnings);
    long misfits = normalization.run();
    state.put(normalization.stream());
    state.move(id, position -> position.normalizedTo(position.lastRow()));
    return misfits;
  }

  /** How many typed rows have lost the raw rows that they were made of. It only looks. */
  public static long rowsWithoutRaw(Database database, StoredStream stream) {
    TableNames names = TableNames.of(stream);
    return names.normalized(stream.built()).stream()
        .filter(database.tables()::contains)
        .mapToLong(
            table ->
                database.count(
                    "%s typed WHERE NOT EXISTS (SELECT 1 FROM %s raw WHERE raw._airbyte_ab_id = typed._airbyte_ab_id)"
                        .formatted(database.table(table), database.table(names.raw()))))
        .max()
        .orElse(0);
  }

  private Set<String> ownedNames() {
    Set<String> names = new HashSet<>(namesOfOthers.get());
    state
        .snapshot()
        .streams()
        .values()
        .forEach(stream -> names.addAll(TableNames.of(stream).all()));
    return names;
  }

  private void requireNoRemoval(StreamTables tables, List<Doubt.Code> doubts) {
    long lost = new RemovedRows(database, tables).count();
    if (lost > 0) {
      String codes = doubts.stream().map(String::valueOf).distinct().collect(joining(", "));
      throw new Failure(
          SyncError.READ_IN_DOUBT,
          null,
          "this read is in doubt (%s) and would remove %s, so the tables stay as they were"
              .formatted(codes, Warning.count(lost)));
    }
  }

  private void create(String table) {
    database.execute(
        """
        CREATE TABLE IF NOT EXISTS %s (_airbyte_ab_id UUID NOT NULL,
          _airbyte_emitted_at TIMESTAMPTZ NOT NULL, _airbyte_data %s NOT NULL)"""
            .formatted(database.table(table), database.dialect().recordType()));
  }

  private StreamTables of(StreamId id) {
    StoredStream stream = state.get(id);
    return new StreamTables(database, stream, RowIds.of(connection, stream.firstName()));
  }
}
