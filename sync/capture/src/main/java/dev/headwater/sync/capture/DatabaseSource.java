package dev.headwater.sync.capture;

import static java.util.Objects.requireNonNull;

import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.protocol.Checkpoint;
import dev.headwater.protocol.OfferedStream;
import dev.headwater.protocol.StreamId;
import dev.headwater.secret.Secrets;
import dev.headwater.sync.capture.database.Finding;
import dev.headwater.sync.capture.database.Settings;
import dev.headwater.sync.capture.database.SourceDatabase;
import dev.headwater.sync.capture.database.Table;
import dev.headwater.sync.capture.read.LogState;
import dev.headwater.sync.capture.read.ReadContext;
import dev.headwater.sync.capture.read.TablesChanged;
import dev.headwater.sync.catalog.ConfiguredStream;
import dev.headwater.sync.connection.RunOptions;
import dev.headwater.sync.progress.Progress;
import dev.headwater.sync.source.Sink;
import dev.headwater.sync.source.Source;
import dev.headwater.sync.store.ConfigDigest;
import dev.headwater.time.Ticker;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A database as the source of one run, which may plan and read several times. */
public final class DatabaseSource implements Source {
  private static final Duration PATIENCE = Duration.ofMinutes(5);
  private static final Duration RETRY_EVERY = Duration.ofSeconds(2);

  private final Settings settings;
  private final Map<String, String> environment;
  private final Progress progress;
  private final Ticker ticker;
  private final RunOptions options;
  private final Secrets secrets = new Secrets();
  private volatile @Nullable SourceDatabase database;
  private volatile Discovery discovery = Discovery.NONE;
  private volatile @Nullable DatabaseRead read;
  private volatile boolean needsNewPlan;
  private volatile boolean closed;
  private @Nullable Long lostAt;

  public DatabaseSource(
      Settings settings,
      Map<String, String> environment,
      Progress progress,
      Ticker ticker,
      RunOptions options) {
    this.settings = settings;
    this.environment = environment;
    this.progress = progress;
    this.ticker = ticker;
    this.options = options;
    secrets.add(settings.password());
    Urls.passwords(settings.url()).forEach(secrets::add);
  }

  @Override
  public List<OfferedStream> discover() {
    discovery = Discovery.of(database(), settings);
    if (discovery.streams().isEmpty()) {
      progress.warn(
          settings.tables().isEmpty()
              ? "the database has no tables to offer; check its name in the URL"
              : "\"tables\" matches none of the database's tables");
    }
    return discovery.streams();
  }

  /** What stands in the way of reading every table that is offered. It changes nothing. */
  public List<Finding> check() {
    discovery = Discovery.of(database(), settings);
    List<Table> tables = List.copyOf(discovery.tables().values());
    return database()
        .check(tables, tables.stream().filter(table -> readsLog(table.id())).toList(), null);
  }

  @Override
  public void verify(List<ConfiguredStream> streams, @Nullable Object sharedState) {
    new Readiness(discovery, streams)
        .require(database(), settings, progress, options, LogState.positionIn(sharedState));
  }

  @Override
  public void read(List<ConfiguredStream> streams, Checkpoint saved, Sink sink) {
    needsNewPlan = false;
    ReadContext context =
        new ReadContext(database(), settings, sink, progress, ticker, options.follows());
    DatabaseRead reading = new DatabaseRead(context, discovery, streams);
    read = reading;
    try {
      reading.run(saved);
    } catch (TablesChanged changed) {
      reading.close();
      needsNewPlan = true;
    } catch (Failure failure) {
      if (!options.follows() || !isPassing(failure)) {
        throw failure;
      }
      if (lostAt == null || reading.hasCaughtUp()) {
        lostAt = ticker.nanos();
        progress.warn(mask(failure.reason()) + "; trying again for five minutes");
      }
      reading.close();
      reconnect(failure, lostAt);
      needsNewPlan = true;
    }
  }

  @Override
  public void acknowledge(Checkpoint checkpoint) {
    requireNonNull(read).acknowledge(checkpoint);
  }

  @Override
  public boolean readsLog(StreamId stream) {
    return discovery.logged().contains(stream);
  }

  @Override
  public boolean needsNewPlan() {
    return needsNewPlan;
  }

  @Override
  public void release(@Nullable Object sharedState) {
    database().release(LogState.positionIn(sharedState)).forEach(progress::notice);
  }

  @Override
  public ConfigDigest digest() {
    return ConfigDigest.EMPTY.with("database", Urls.place(settings.url()));
  }

  @Override
  public String mask(String text) {
    return secrets.mask(text);
  }

  @Override
  public void close() {
    closed = true;
    DatabaseRead reading = read;
    if (reading != null) {
      reading.close();
    }
    disconnect();
  }

  private void reconnect(Failure cause, long since) {
    Failure last = cause;
    while (isPassing(last) && ticker.since(since).compareTo(PATIENCE) < 0) {
      disconnect();
      ticker.sleep(RETRY_EVERY);
      try {
        database().tableIds();
        return;
      } catch (Failure stillAway) {
        last = stillAway;
      }
    }
    throw last;
  }

  private static boolean isPassing(Failure failure) {
    return failure.kind() == Failure.Kind.TRANSIENT_ERROR;
  }

  private SourceDatabase database() {
    SourceDatabase open = database;
    if (open == null) {
      open = Engines.connect(settings, environment, progress, ticker);
      database = open;
    }
    if (closed) {
      disconnect();
      throw new Cancelled();
    }
    return open;
  }

  private void disconnect() {
    SourceDatabase open = database;
    database = null;
    if (open != null) {
      open.close();
    }
  }
}
