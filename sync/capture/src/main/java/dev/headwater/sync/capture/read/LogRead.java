package dev.headwater.sync.capture.read;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.headwater.engine.CheckpointInterval;
import dev.headwater.protocol.Checkpoint;
import dev.headwater.protocol.StreamId;
import dev.headwater.sync.capture.database.ChangeLog;
import dev.headwater.sync.capture.database.LogEvent;
import dev.headwater.sync.capture.database.Position;
import dev.headwater.sync.capture.database.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads a log, and the snapshots of the tables that join it. The two take turns on one thread, and
 * a state is sent only between the log's transactions.
 */
public final class LogRead {
  private static final CheckpointInterval IN_BULK =
      new CheckpointInterval(100_000, Duration.ofSeconds(10));
  private static final CheckpointInterval FOLLOWING =
      new CheckpointInterval(100_000, Duration.ofSeconds(1));
  // How often the position moves while the tables are quiet, so that the server can drop its log.
  private static final Duration HEARTBEAT = Duration.ofSeconds(10);
  private static final Duration SNAPSHOT_TURN = Duration.ofSeconds(20);
  // A table whose rows are always gone too soon must not keep the others from being shown.
  private static final int MAX_OMITTING_SAVES = 20;
  private static final Duration POLL = Duration.ofMillis(100);

  private final ReadContext context;
  private final ChangeLog log;
  private final Checkpoint saved;
  private final Map<StreamId, TableState> tables = new LinkedHashMap<>();
  private final Set<TableState> omitted = new HashSet<>();
  private final Map<StreamId, @Nullable Object> otherStates;
  private final CheckpointInterval interval;
  private final Records records;
  private final Joining joining;
  private Position position;
  private boolean inTransaction;
  private boolean settled;
  private int omittingSaves;
  private long unsavedChanges;
  private long savedAt;

  /**
   * Reads nothing yet.
   *
   * @param otherStates those of the streams that are read by a cursor, which each state repeats
   */
  public LogRead(
      ReadContext context,
      ChangeLog log,
      Checkpoint saved,
      Map<StreamId, @Nullable Object> otherStates) {
    this.context = context;
    this.log = log;
    this.saved = saved;
    this.otherStates = otherStates;
    this.interval =
        requireNonNullElse(
            context.settings().checkpointEvery(), context.follows() ? FOLLOWING : IN_BULK);
    LogState shared = LogState.read(saved.shared());
    this.records = new Records(context, shared == null ? 0 : shared.cursor());
    this.joining = new Joining(context, log, records);
    this.position = log.start();
  }

  public void add(Table table, boolean deduplicated) {
    tables.put(table.id(), new TableState(table, deduplicated, log.fileOf(table.id())));
  }

  /** Reads to where the log stands now, and further if a snapshot needs that to be settled. */
  public void catchUp() {
    joining.resume(tables.values(), saved, LogState.read(saved.shared()) != null);
    save();
    advanceToNow();
    tables.keySet().forEach(id -> context.progress().of(id).nowDoing("following"));
  }

  /** Goes on for ever after {@link #catchUp}, and runs the chores at each heartbeat. */
  public void follow(Runnable chores) {
    long beatAt = context.ticker().nanos();
    while (true) {
      step();
      if (inTransaction) {
        continue;
      } else if (!settled) {
        advanceToNow();
      }
      if (context.ticker().since(beatAt).compareTo(HEARTBEAT) >= 0) {
        advanceToNow();
        chores.run();
        beatAt = context.ticker().nanos();
      }
    }
  }

  private void advanceToNow() {
    do {
      takeSnapshotTurn();
      Instant now = Instant.now();
      long mark = log.mark();
      while (position.order() < mark) {
        step();
      }
      if (position.time().isBefore(now)) {
        position = new Position(position.order(), now, position.resume());
      }
      save();
    } while (!settled);
  }

  /** The turn is short while other tables are being followed. */
  private void takeSnapshotTurn() {
    boolean isAwaited = context.follows() && inSnapshot().size() < tables.size();
    Duration turn = isAwaited ? FOLLOWING.time() : SNAPSHOT_TURN;
    long startedAt = context.ticker().nanos();
    try (Snapshot snapshot = new Snapshot(context, records)) {
      while (!inSnapshot().isEmpty()) {
        List<TableState> finished = snapshot.readRound(inSnapshot());
        if (!finished.isEmpty()) {
          long mark = log.mark();
          finished.forEach(table -> table.endSnapshot(mark));
        }
        save();
        if (context.ticker().since(startedAt).compareTo(turn) >= 0) {
          return;
        }
      }
    }
  }

  private void step() {
    LogEvent event = log.next(POLL, this::wants);
    if (event instanceof LogEvent.Commit commit) {
      position = commit.position();
      inTransaction = false;
    } else if (event instanceof LogEvent.OfTable change) {
      inTransaction = true;
      apply(change, requireNonNull(tables.get(change.table())));
      unsavedChanges++;
    }
    if (!inTransaction
        && unsavedChanges > 0
        && interval.hasPassed(unsavedChanges, context.ticker().since(savedAt))) {
      save();
    }
  }

  private boolean wants(StreamId id, long order) {
    TableState table = tables.get(id);
    return table != null && order >= table.since();
  }

  private void apply(LogEvent.OfTable event, TableState table) {
    if (event instanceof LogEvent.Change change) {
      records.send(table.table(), change);
    } else if (event instanceof LogEvent.Truncation) {
      joining.truncate(table);
    } else if (event instanceof LogEvent.Replacement replacement) {
      // A change to the table that lasts is for the next plan to judge.
      requireSameTables();
      joining.restart(table, replacement.cause());
    } else if (event instanceof LogEvent.Omission omission) {
      records.sendDeletion(table.table(), omission.partial());
      omitted.add(table);
    }
  }

  /** One mark serves all the omissions so far, since each costs the source a write. */
  private void markOmissions() {
    omittingSaves = omitted.isEmpty() ? 0 : omittingSaves + 1;
    if (omittingSaves == MAX_OMITTING_SAVES) {
      omitted.forEach(joining::warnOfOmissions);
    } else if (omittingSaves > 0 && omittingSaves < MAX_OMITTING_SAVES) {
      long mark = log.mark();
      omitted.forEach(table -> table.unsettleUntil(mark));
    }
    omitted.clear();
  }

  private void save() {
    markOmissions();
    requireSameTables();
    Map<StreamId, @Nullable Object> states = new LinkedHashMap<>(otherStates);
    Set<StreamId> unsettled = new HashSet<>();
    tables.forEach(
        (id, table) -> {
          states.put(id, table.write());
          if (!table.isSettledAt(position)) {
            unsettled.add(id);
          }
        });
    Object shared = new LogState(position, records.cursor()).write();
    context.sink().state(new Checkpoint(Checkpoint.Kind.GLOBAL, shared, states), unsettled);
    settled = unsettled.isEmpty();
    unsavedChanges = 0;
    savedAt = context.ticker().nanos();
  }

  /** Throws {@link TablesChanged} unless the tables are as they were when the read began. */
  public void requireSameTables() {
    List<Table> now = context.database().describe(tables.keySet());
    if (now.size() < tables.size()
        || now.stream()
            .anyMatch(table -> !table.equals(requireNonNull(tables.get(table.id())).table()))) {
      throw new TablesChanged();
    }
  }

  private List<TableState> inSnapshot() {
    return tables.values().stream().filter(TableState::inSnapshot).toList();
  }
}
