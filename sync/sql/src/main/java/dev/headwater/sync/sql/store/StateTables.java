package dev.headwater.sync.sql.store;

import static dev.headwater.sync.sql.store.StoreFormat.parse;
import static java.util.stream.Collectors.toSet;

import dev.headwater.protocol.Checkpoint;
import dev.headwater.protocol.StreamId;
import dev.headwater.sync.sql.database.Database;
import dev.headwater.sync.sql.database.TableNames;
import dev.headwater.sync.store.ChildTable;
import dev.headwater.sync.store.ConfigDigest;
import dev.headwater.sync.store.SavedState;
import dev.headwater.sync.store.SharedState;
import dev.headwater.sync.store.StoredStream;
import dev.headwater.sync.store.StreamLayout;
import dev.headwater.sync.store.StreamPosition;
import dev.headwater.sync.store.Upkeep;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads and writes one connection's rows in the tables that hold state. */
record StateTables(Database database, String connection) {
  private static final String OURS = " WHERE connection = ?";

  SavedState read() {
    Map<StreamId, StoredStream> streams = new HashMap<>();
    rowsOf(StoreFormat.STREAMS, StateTables::readStream).forEach(row -> streams.put(row.id(), row));
    List<SharedState> shared = rowsOf(StoreFormat.CONNECTIONS, StateTables::readShared);
    return new SavedState(streams, shared.isEmpty() ? SharedState.NONE : shared.get(0));
  }

  private <T> List<T> rowsOf(String table, Database.RowReader<T> reader) {
    return database.query("SELECT * FROM " + database.table(table) + OURS, reader, connection);
  }

  Map<String, String> otherOwners() {
    Map<String, String> owners = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    String others = database.table(StoreFormat.STREAMS) + " WHERE connection <> ?";
    database
        .query(
            "SELECT * FROM " + others,
            row -> Map.entry(readStream(row), row.getString("connection")),
            connection)
        .forEach(
            owned ->
                TableNames.of(owned.getKey())
                    .all()
                    .forEach(name -> owners.put(name, owned.getValue())));
    return owners;
  }

  /** Writes what has changed, inside a transaction. */
  void write(SavedState before, SavedState after) {
    after.streams().forEach((id, stream) -> write(stream, before.streams().get(id)));
    if (!after.shared().equals(before.shared())) {
      writeShared(after.shared());
    }
  }

  private void write(StoredStream stream, @Nullable StoredStream before) {
    if (stream.equals(before)) {
      return;
    }
    StreamPosition position = stream.position();
    Map<String, Object> values = new LinkedHashMap<>();
    values.put("state", Json.print(position.state()));
    values.put("last_row", position.lastRow());
    values.put("attempt_from", position.attemptFrom());
    values.put("refreshed_from", position.refreshedFrom());
    values.put("normalized_row", position.normalizedRow());
    if (before == null
        || !stream.layout().equals(before.layout())
        || !stream.name().equals(before.name())) {
      Map<String, @Nullable Object> layout = stream.layout().write();
      if (!stream.firstName().equals(stream.name())) {
        layout.put("first_name", stream.firstName());
      }
      values.put("layout", Json.print(layout));
      values.put("table_name", stream.name());
    }
    if (before == null
        || !Objects.equals(stream.built(), before.built())
        || !stream.children().equals(before.children())) {
      values.put("built_layout", Json.print(describeBuilt(stream)));
    }
    if (stream.config() != null && (before == null || !stream.config().equals(before.config()))) {
      values.put("config", Json.print(stream.config().write()));
    }
    if (!stream.upkeep().equals(before == null ? Upkeep.NONE : before.upkeep())) {
      values.put("upkeep", Json.print(stream.upkeep().write()));
    }
    String table = database.table(StoreFormat.STREAMS);
    String id = Json.print(stream.id().describe("name"));
    if (before == null) {
      values.putAll(Map.of("connection", connection, "stream", id));
      database.execute(
          "INSERT INTO %s (%s) VALUES (?%s)"
              .formatted(
                  table, String.join(", ", values.keySet()), ", ?".repeat(values.size() - 1)),
          values.values().toArray());
    } else {
      List<Object> bound = new ArrayList<>(values.values());
      bound.addAll(List.of(connection, before.name()));
      database.execute(
          "UPDATE %s SET %s = ? WHERE connection = ? AND table_name = ?"
              .formatted(table, String.join(" = ?, ", values.keySet())),
          bound.toArray());
    }
  }

  private static @Nullable Object describeBuilt(StoredStream stream) {
    Map<String, @Nullable Object> built =
        stream.built() == null ? new LinkedHashMap<>() : stream.built().write();
    if (!stream.children().isEmpty()) {
      built.put("children", stream.children().stream().map(ChildTable::write).toList());
    }
    return built.isEmpty() ? null : built;
  }

  private void writeShared(SharedState shared) {
    database.execute("DELETE FROM " + database.table(StoreFormat.CONNECTIONS) + OURS, connection);
    database.insert(
        StoreFormat.CONNECTIONS,
        connection,
        shared.kind(),
        Json.print(shared.state()),
        Json.print(shared.streams().stream().map(id -> describeSharing(id, shared)).toList()));
  }

  private static Map<String, @Nullable Object> describeSharing(StreamId id, SharedState shared) {
    Map<String, @Nullable Object> entry = id.describe("name");
    if (shared.apart().contains(id)) {
      entry.put("apart", true);
    }
    return entry;
  }

  private static SharedState readShared(ResultSet row) throws SQLException {
    List<@Nullable Object> entries = Values.listOrEmpty(parse(row.getString("sharing_streams")));
    return new SharedState(
        Checkpoint.Kind.valueOf(row.getString("state_type")),
        parse(row.getString("shared_state")),
        entries.stream().map(entry -> StreamId.in(entry, "name")).toList(),
        entries.stream()
            .filter(entry -> Values.objectOrEmpty(entry).containsKey("apart"))
            .map(entry -> StreamId.in(entry, "name"))
            .collect(toSet()));
  }

  static StoredStream readStream(ResultSet row) throws SQLException {
    Map<String, @Nullable Object> built =
        Values.objectOrEmpty(parse(row.getString("built_layout")));
    String upkeep = row.getString("upkeep");
    String config = row.getString("config");
    Map<String, @Nullable Object> layout = Values.objectOrEmpty(parse(row.getString("layout")));
    String name = row.getString("table_name");
    return new StoredStream(
        StreamId.in(parse(row.getString("stream")), "name"),
        name,
        layout.get("first_name") instanceof String first ? first : name,
        StreamLayout.read(layout),
        built.containsKey("columns") ? StreamLayout.read(built) : null,
        new StreamPosition(
            parse(row.getString("state")),
            row.getLong("last_row"),
            row.getLong("attempt_from"),
            row.getLong("refreshed_from"),
            row.getLong("normalized_row")),
        config == null ? null : ConfigDigest.read(parse(config)),
        Values.listOrEmpty(built.get("children")).stream().map(ChildTable::read).toList(),
        upkeep == null ? Upkeep.NONE : Upkeep.read(parse(upkeep)));
  }
}
