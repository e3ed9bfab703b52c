package dev.headwater.sync.store;

import static dev.headwater.sync.database.Database.literal;
import static dev.headwater.sync.database.Database.literals;
import static dev.headwater.sync.store.Format.parse;
import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import dev.headwater.sync.catalog.Checkpoint;
import dev.headwater.sync.catalog.StreamId;
import dev.headwater.sync.database.Database;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One connection's memory, held under its lock. Changes are made inside {@link #transaction}, and
 * last only if the rows written there do.
 */
public final class Store {
  private final Database database;
  private final String connection;
  private final String ours;
  private Map<StreamId, StoredStream> streams = new TreeMap<>();
  private Shared shared = Shared.NONE;

  /**
   * The position that a source's streams share, if its kind is not {@code STREAM}.
   *
   * @param apart those of the streams whose last state came in a message of its own
   */
  public record Shared(
      Checkpoint.Kind kind, @Nullable Object state, List<StreamId> streams, Set<StreamId> apart) {
    static final Shared NONE = new Shared(Checkpoint.Kind.STREAM, null, List.of(), Set.of());
  }

  /** Makes our tables if the schema lacks them. The caller holds the connection's lock. */
  public Store(Database database, String connection) {
    this.database = database;
    this.connection = connection;
    this.ours = " WHERE connection = " + literal(connection);
    Format.createOrCheck(database);
    database
        .query("SELECT * FROM " + database.table(Format.STREAMS) + ours, Store::readStream)
        .forEach(this::put);
    database
        .query("SELECT * FROM " + database.table(Format.CONNECTIONS) + ours, Store::readShared)
        .forEach(saved -> shared = saved);
  }

  public Database database() {
    return database;
  }

  public String connection() {
    return connection;
  }

  public List<StoredStream> streams() {
    return List.copyOf(streams.values());
  }

  public @Nullable StoredStream find(StreamId id) {
    return streams.get(id);
  }

  public StoredStream get(StreamId id) {
    return requireNonNull(streams.get(id));
  }

  public void put(StoredStream stream) {
    streams.put(stream.id(), stream);
  }

  public Shared shared() {
    return shared;
  }

  public void forgetSharedState() {
    shared = Shared.NONE;
  }

  /** These states in the form in which the source sent them. */
  public Checkpoint checkpoint(Map<StreamId, @Nullable Object> states, boolean withSharedState) {
    return new Checkpoint(
        shared.kind(), withSharedState ? shared.state() : null, states, shared.apart());
  }

  /**
   * Takes a checkpoint's states, all of which must be of known streams. A stream's own state leaves
   * a GLOBAL position standing, and supersedes a LEGACY one, as it does when a source is upgraded.
   *
   * @param incremental the streams that a shared position speaks for
   */
  public void save(Checkpoint checkpoint, List<StreamId> incremental) {
    Set<StreamId> apart = new HashSet<>(shared.apart());
    if (checkpoint.kind() != Checkpoint.Kind.STREAM) {
      if (shared.kind() == Checkpoint.Kind.STREAM) {
        incremental.stream().filter(id -> get(id).position().state() != null).forEach(apart::add);
      }
      apart.removeAll(checkpoint.streams().keySet());
      shared = new Shared(checkpoint.kind(), checkpoint.shared(), incremental, apart);
    } else if (shared.kind() == Checkpoint.Kind.GLOBAL) {
      apart.addAll(checkpoint.streams().keySet());
      shared = new Shared(shared.kind(), shared.state(), incremental, apart);
    } else {
      shared = Shared.NONE;
    }
    checkpoint.streams().forEach((id, state) -> move(id, position -> position.withState(state)));
  }

  /** A stream that goes back to its start leaves the shared position, which is past its rows. */
  public void move(StreamId id, UnaryOperator<Position> step) {
    Position before = get(id).position();
    Position after = step.apply(before);
    put(get(id).at(after));
    if (after.attemptFrom() > before.attemptFrom() && shared.streams().contains(id)) {
      List<StreamId> others = shared.streams().stream().filter(not(id::equals)).toList();
      shared = new Shared(shared.kind(), shared.state(), others, shared.apart());
    }
  }

  /** The connection that owns each table name of other connections' streams. */
  public Map<String, String> otherOwners() {
    Map<String, String> owners = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    database
        .query(
            "SELECT table_name, connection FROM %s WHERE connection <> %s"
                .formatted(database.table(Format.STREAMS), literal(connection)),
            row -> Map.entry(new TableNames(row.getString(1)), row.getString(2)))
        .forEach(owned -> owned.getKey().all().forEach(name -> owners.put(name, owned.getValue())));
    return owners;
  }

  /** Commits the work's SQL together with its changes to this store, or neither. */
  public void transaction(Runnable work) {
    Map<StreamId, StoredStream> streamsBefore = new TreeMap<>(streams);
    Shared sharedBefore = shared;
    try {
      database.transaction(
          () -> {
            work.run();
            streams.forEach((id, stream) -> write(stream, streamsBefore.get(id)));
            if (!shared.equals(sharedBefore)) {
              writeShared();
            }
          });
    } catch (RuntimeException | Error failed) {
      streams = streamsBefore;
      shared = sharedBefore;
      throw failed;
    }
  }

  private void write(StoredStream stream, @Nullable StoredStream before) {
    if (stream.equals(before)) {
      return;
    }
    Position position = stream.position();
    Map<String, Object> values = new HashMap<>();
    values.put("state", Json.print(position.state()));
    values.put("last_row", position.lastRow());
    values.put("attempt_from", position.attemptFrom());
    values.put("refreshed_from", position.refreshedFrom());
    values.put("normalized_row", position.normalizedRow());
    if (before == null || !stream.layout().equals(before.layout())) {
      values.put("layout", Json.print(stream.layout().write()));
    }
    if (before == null || !Objects.equals(stream.built(), before.built())) {
      values.put(
          "built_layout", Json.print(stream.built() == null ? null : stream.built().write()));
    }
    String table = database.table(Format.STREAMS);
    String id = Json.print(stream.id().describe("name"));
    if (before == null) {
      values.putAll(
          Map.of("connection", connection, "stream", id, "table_name", stream.tables().typed()));
      database.execute(
          "INSERT INTO %s (%s) VALUES (%s)"
              .formatted(
                  table, String.join(", ", values.keySet()), literals(values.values().toArray())));
    } else {
      List<String> changes =
          values.entrySet().stream()
              .map(value -> value.getKey() + " = " + literal(value.getValue()))
              .toList();
      database.execute(
          "UPDATE %s SET %s%s AND table_name = %s"
              .formatted(
                  table, String.join(", ", changes), ours, literal(stream.tables().typed())));
    }
  }

  private void writeShared() {
    String table = database.table(Format.CONNECTIONS);
    database.execute("DELETE FROM " + table + ours);
    database.execute(
        "INSERT INTO %s VALUES (%s)"
            .formatted(
                table,
                literals(
                    connection,
                    shared.kind(),
                    Json.print(shared.state()),
                    Json.print(shared.streams().stream().map(this::describeSharing).toList()))));
  }

  private Map<String, @Nullable Object> describeSharing(StreamId id) {
    Map<String, @Nullable Object> entry = id.describe("name");
    if (shared.apart().contains(id)) {
      entry.put("apart", true);
    }
    return entry;
  }

  private static Shared readShared(ResultSet row) throws SQLException {
    List<@Nullable Object> entries = Values.listOrEmpty(parse(row.getString("sharing_streams")));
    return new Shared(
        Checkpoint.Kind.valueOf(row.getString("state_type")),
        parse(row.getString("shared_state")),
        entries.stream().map(entry -> StreamId.in(entry, "name")).toList(),
        entries.stream()
            .filter(entry -> Values.objectOrEmpty(entry).containsKey("apart"))
            .map(entry -> StreamId.in(entry, "name"))
            .collect(toSet()));
  }

  private static StoredStream readStream(ResultSet row) throws SQLException {
    Object built = parse(row.getString("built_layout"));
    return new StoredStream(
        StreamId.in(parse(row.getString("stream")), "name"),
        new TableNames(row.getString("table_name")),
        Layout.read(parse(row.getString("layout"))),
        built == null ? null : Layout.read(built),
        new Position(
            parse(row.getString("state")),
            row.getLong("last_row"),
            row.getLong("attempt_from"),
            row.getLong("refreshed_from"),
            row.getLong("normalized_row")));
  }
}
