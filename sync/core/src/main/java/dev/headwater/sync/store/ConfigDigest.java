package dev.headwater.sync.store;

import static dev.headwater.sync.database.Database.literal;
import static dev.headwater.sync.database.Database.literals;

import dev.headwater.sync.catalog.StreamId;
import dev.headwater.sync.database.Database;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What is remembered of the configs under which a stream was last synced.
 *
 * @param files the URIs of the configs' files
 * @param checksums by the name of each setting
 */
public record ConfigDigest(List<String> files, Map<String, String> checksums) {
  /** The digest of each of the connection's streams that has one. */
  public static Map<StreamId, ConfigDigest> readAll(Store store) {
    Map<StreamId, ConfigDigest> digests = new HashMap<>();
    Database database = store.database();
    database
        .query(
            "SELECT stream, config FROM %s WHERE connection = %s AND config IS NOT NULL"
                .formatted(database.table(Format.STREAMS), literal(store.connection())),
            row -> Map.entry(row.getString(1), row.getString(2)))
        .forEach(
            row ->
                digests.put(StreamId.in(Format.parse(row.getKey()), "name"), read(row.getValue())));
    return digests;
  }

  /** Makes this the digest of these streams, which the store must have committed. */
  public void save(Store store, List<StreamId> streams) {
    Map<String, @Nullable Object> json = Values.objectOf("files", files);
    json.put("checksums", new TreeMap<>(checksums));
    store
        .database()
        .execute(
            "UPDATE %1$s SET config = %2$s WHERE connection = %3$s AND table_name IN (%4$s) AND config IS DISTINCT FROM %2$s"
                .formatted(
                    store.database().table(Format.STREAMS),
                    literal(Json.print(json)),
                    literal(store.connection()),
                    literals(
                        streams.stream().map(id -> store.get(id).tables().typed()).toArray())));
  }

  private static ConfigDigest read(String text) {
    Map<String, @Nullable Object> json = Values.objectOrEmpty(Format.parse(text));
    Map<String, String> checksums = new TreeMap<>();
    Values.objectOrEmpty(json.get("checksums"))
        .forEach((name, checksum) -> checksums.put(name, String.valueOf(checksum)));
    return new ConfigDigest(
        Values.listOrEmpty(json.get("files")).stream().map(String::valueOf).toList(), checksums);
  }
}
