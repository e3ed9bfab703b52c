package dev.headwater.sync.capture;

import static java.util.Objects.requireNonNull;

import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.protocol.Checkpoint;
import dev.headwater.protocol.StreamId;
import dev.headwater.sync.capture.database.ChangeLog;
import dev.headwater.sync.capture.database.Position;
import dev.headwater.sync.capture.database.SourceDatabase;
import dev.headwater.sync.capture.database.Table;
import dev.headwater.sync.capture.read.LogRead;
import dev.headwater.sync.capture.read.LogState;
import dev.headwater.sync.capture.read.QueryRead;
import dev.headwater.sync.capture.read.ReadContext;
import dev.headwater.sync.capture.read.TablesChanged;
import dev.headwater.sync.catalog.ConfiguredStream;
import dev.headwater.sync.catalog.Mode;
import dev.headwater.sync.progress.Backlog;
import dev.headwater.sync.progress.Progress;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One read of a plan's streams: first those that come from queries, then those of the log. */
final class DatabaseRead implements AutoCloseable {
  private final ReadContext context;
  private final SourceDatabase database;
  private final Progress progress;
  private final Discovery discovery;
  private final Readiness readiness;
  private final List<ConfiguredStream> logged;
  private volatile @Nullable ChangeLog log;
  private volatile @Nullable Position committed;
  private volatile @Nullable Long retainedBytes;
  private volatile boolean reportDue;
  private volatile boolean caughtUp;
  private boolean closed;

  DatabaseRead(ReadContext context, Discovery discovery, List<ConfiguredStream> streams) {
    this.context = context;
    this.database = context.database();
    this.progress = context.progress();
    this.discovery = discovery;
    this.readiness = new Readiness(discovery, streams);
    this.logged = readiness.logged();
  }

  void run(Checkpoint saved) {
    Position from = LogState.positionIn(saved.shared());
    if (logged.isEmpty() && from != null) {
      progress.warn("no stream reads the log any more; if a slot keeps it, drop that slot");
    }
    Map<StreamId, @Nullable Object> cursors = new LinkedHashMap<>();
    List<StreamId> uncovered = new ArrayList<>();
    for (ConfiguredStream stream : readiness.queried()) {
      if (readByQuery(stream, saved, cursors)) {
        if (stream.isIncremental() && !logged.isEmpty()) {
          uncovered.add(stream.id());
        } else {
          context.sink().completed(stream.id());
        }
      }
    }
    if (!logged.isEmpty()) {
      readLog(from, saved, cursors, uncovered);
    }
  }

  boolean hasCaughtUp() {
    return caughtUp;
  }

  synchronized void acknowledge(Checkpoint checkpoint) {
    Position position = LogState.positionIn(checkpoint.shared());
    ChangeLog open = log;
    if (position != null && open != null && !closed) {
      committed = position;
      open.acknowledge(position);
      if (reportDue) {
        reportDue = false;
        report();
      }
    }
  }

  /** The last report follows the last acknowledgement. */
  @Override
  public synchronized void close() {
    ChangeLog open = log;
    boolean wasOpen = !closed;
    closed = true;
    if (open != null && wasOpen) {
      try {
        open.close();
        reportBacklog();
      } catch (Failure unreachable) {
        // The next run begins by acknowledging the saved position.
      }
    }
  }

  /** Returns false if the stream failed, which need not hold up the others. */
  private boolean readByQuery(
      ConfiguredStream stream, Checkpoint saved, Map<StreamId, @Nullable Object> cursors) {
    StreamId id = stream.id();
    QueryRead read = new QueryRead(context, discovery.table(id));
    progress.of(id).nowDoing("reading");
    try {
      if (!stream.isIncremental()) {
        read.readAll();
        return true;
      }
      cursors.put(id, saved.streams().get(id));
      cursors.put(id, read.readFrom(stream.cursor(), saved.streams().get(id)));
      if (logged.isEmpty()) {
        context.sink().state(Checkpoint.of(id, cursors.get(id)));
      }
      return true;
    } catch (Failure failure) {
      if (failure.kind() == Failure.Kind.TRANSIENT_ERROR) {
        throw failure;
      }
      progress.fail(failure.code(), id, failure.reason());
      return false;
    }
  }

  private void readLog(
      @Nullable Position from,
      Checkpoint saved,
      Map<StreamId, @Nullable Object> cursors,
      List<StreamId> uncovered) {
    List<StreamId> ids = ConfiguredStream.ids(logged);
    ChangeLog opened = open(from, ids.stream().map(discovery::table).toList());
    reportBacklog();
    LogRead read = new LogRead(context, opened, saved, cursors);
    // Opening the log may have published a table, which is a part of its storage.
    Map<StreamId, Table> now = new HashMap<>();
    database.describe(ids).forEach(table -> now.put(table.id(), table));
    for (ConfiguredStream stream : logged) {
      Table table = now.get(stream.id());
      if (table == null || !table.looksLike(discovery.table(stream.id()))) {
        throw new TablesChanged();
      }
      read.add(table, stream.mode() == Mode.DEDUPLICATE);
    }
    try {
      read.catchUp();
      caughtUp = true;
      uncovered.forEach(context.sink()::completed);
      if (context.follows()) {
        read.follow(this::doChores);
      }
    } catch (Failure failure) {
      if (failure.kind() != Failure.Kind.TRANSIENT_ERROR) {
        // A query fails when a column that it names has gone.
        read.requireSameTables();
      }
      throw failure;
    }
    ids.forEach(context.sink()::completed);
  }

  private ChangeLog open(@Nullable Position from, List<Table> tables) {
    ChangeLog opened = database.openLog(from, tables);
    synchronized (this) {
      if (!closed) {
        committed = opened.start();
        log = opened;
        return opened;
      }
    }
    opened.close();
    throw new Cancelled();
  }

  /** The report waits for the next commit, since a quiet log's position ages between two. */
  private void doChores() {
    retainedBytes = requireNonNull(log).retainedBytes(requireNonNull(committed));
    reportDue = true;
    if (discovery.lacksTablesOf(database, context.settings())) {
      throw new TablesChanged();
    }
  }

  private void reportBacklog() {
    retainedBytes = requireNonNull(log).retainedBytes(requireNonNull(committed));
    report();
  }

  private void report() {
    Duration lag = Duration.between(requireNonNull(committed).time(), Instant.now());
    progress.backlog(new Backlog(retainedBytes, lag.isNegative() ? Duration.ZERO : lag));
  }
}
