package dev.headwater.sync.capture.postgres;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.headwater.protocol.StreamId;
import dev.headwater.sync.capture.database.ChangeLog;
import dev.headwater.sync.capture.database.LogEvent;
import dev.headwater.sync.capture.database.Position;
import dev.headwater.sync.capture.database.Table;
import dev.headwater.sync.capture.debezium.DebeziumFeed;
import dev.headwater.sync.sql.PostgresLogin;
import dev.headwater.time.Ticker;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;

/** The log as pgoutput sends it. A position is the end of a transaction's commit. */
final class PostgresLog implements ChangeLog {
  private static final Duration POLL = Duration.ofMillis(50);

  private final Replication replication;
  private final Position start;
  private final List<Relation> relations;
  private final Ticker ticker;
  private final Changes changes;
  private final DebeziumFeed feed;
  private volatile long acknowledged;

  PostgresLog(
      Server server,
      Replication replication,
      Position start,
      List<Relation> relations,
      Ticker ticker) {
    this.replication = replication;
    this.start = start;
    this.relations = relations;
    this.ticker = ticker;
    this.acknowledged = start.order();
    this.changes = new Changes(replication.sessions(), relations, ticker);
    // With nothing but this in its offset, Debezium leaves it to the server where to begin.
    Map<String, Long> offset = Map.of("lsn", start.order());
    this.feed = new DebeziumFeed(connector(server.login()), offset, server::explain);
  }

  @Override
  public Position start() {
    return start;
  }

  @Override
  public @Nullable String fileOf(StreamId table) {
    return relations.stream()
        .filter(relation -> relation.table().id().equals(table))
        .map(relation -> String.valueOf(relation.file()))
        .findAny()
        .orElse(null);
  }

  @Override
  public long mark() {
    return replication.slot().mark();
  }

  /** A writer keeps its lock on the table until its rows are visible. */
  @Override
  public void awaitWriters(List<Table> tables) {
    Set<StreamId> ids = tables.stream().map(Table::id).collect(toSet());
    Object holders =
        relations.stream()
            .filter(relation -> ids.contains(relation.table().id()))
            .flatMap(relation -> relation.holders().stream())
            .toArray(Long[]::new);
    long startedAt = ticker.nanos();
    boolean told = false;
    Set<String> writers = writers(holders);
    while (!writers.isEmpty()) {
      if (!told && ticker.since(startedAt).compareTo(Replication.LONG_WAIT) > 0) {
        replication
            .progress()
            .notice("the snapshot waits for a transaction that writes to its tables");
        told = true;
      }
      ticker.sleep(POLL);
      writers.retainAll(writers(holders));
    }
  }

  @Override
  public @Nullable LogEvent next(Duration timeout, Wanted wanted) {
    for (SourceRecord record = feed.next(timeout); record != null; record = feed.next(timeout)) {
      LogEvent event =
          record.value() instanceof Struct value ? eventOf(record, value, wanted) : null;
      if (event != null) {
        return event;
      }
    }
    return null;
  }

  @Override
  public void acknowledge(Position position) {
    acknowledged = position.order();
    feed.acknowledge(Map.of("lsn_commit", position.order()));
  }

  @Override
  public @Nullable Long retainedBytes(Position position) {
    return replication.slot().retainedBytes();
  }

  /** The connector may stop before it has passed the last acknowledgement on. */
  @Override
  public void close() {
    feed.close();
    if (acknowledged > start.order()) {
      replication.confirm(acknowledged);
    }
  }

  private @Nullable LogEvent eventOf(SourceRecord record, Struct value, Wanted wanted) {
    if (value.schema().field("after") != null) {
      return changes.of(value, wanted);
    } else if (value.schema().field("status") == null || !value.getString("status").equals("END")) {
      return null;
    }
    long order = (Long) requireNonNull(record.sourceOffset().get("lsn_commit"));
    Instant time = Instant.ofEpochMilli(value.getInt64("ts_ms"));
    return new LogEvent.Commit(new Position(order, time, start.resume()));
  }

  private Set<String> writers(Object holders) {
    return new HashSet<>(
        replication
            .sessions()
            .texts(
                """
                SELECT virtualtransaction FROM pg_locks
                WHERE database = (SELECT oid FROM pg_database WHERE datname = current_database())
                  AND relation = ANY (?::oid[]) AND granted
                  AND mode IN ('RowExclusiveLock', 'AccessExclusiveLock')""",
                holders));
  }

  private Map<String, String> connector(PostgresLogin login) {
    Map<String, String> properties = new HashMap<>();
    login.properties().forEach((name, value) -> properties.put("database." + name, (String) value));
    int colon = login.server().lastIndexOf(':');
    properties.put("connector.class", TextConnector.class.getName());
    properties.put("database.hostname", login.server().substring(0, colon));
    properties.put("database.port", login.server().substring(colon + 1));
    properties.put("database.dbname", login.database());
    properties.put("database.initial.statements", Server.SETTINGS);
    properties.put("plugin.name", "pgoutput");
    properties.put("slot.name", replication.slot().name());
    properties.put("slot.max.retries", "0");
    properties.put("publication.name", replication.publication().name());
    properties.put("publication.autocreate.mode", "disabled");
    properties.put("snapshot.mode", "no_data");
    // In another mode the driver would confirm the log by itself.
    properties.put("lsn.flush.mode", "connector");
    properties.put("include.unknown.datatypes", "true");
    properties.put("converters", "text");
    properties.put("text.type", TextConnector.TextConverter.class.getName());
    properties.put(
        "table.include.list",
        relations.stream()
            .map(relation -> TextConnector.SCHEMA + "." + relation.oid())
            .collect(joining(",")));
    return properties;
  }
}
