package dev.headwater.sync.store;

import dev.headwater.value.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What has been kept out of a stream's stored rows, or taken from them.
 *
 * @param versioned whether deduplication keeps a table of the rows' versions
 * @param expiredRow current raw rows up to this number may have expired; 0 if none has
 */
public record Upkeep(Privacy privacy, boolean versioned, long expiredRow) {
  public static final Upkeep NONE =
      new Upkeep(new Privacy(List.of(), List.of(), "", Map.of()), true, 0);

  /**
   * The fields that no stored row has in the clear.
   *
   * @param keyFingerprint that of the key of the stored hashes; empty if there are none
   * @param hashedUntil for a field that is no longer hashed, the last row in which it is
   */
  public record Privacy(
      List<String> excluded,
      List<String> hashed,
      String keyFingerprint,
      Map<String, Long> hashedUntil) {}

  public Upkeep with(Privacy other) {
    return new Upkeep(other, versioned, expiredRow);
  }

  public Upkeep withVersions(boolean keeps) {
    return new Upkeep(privacy, keeps, expiredRow);
  }

  public Upkeep expiredTo(long row) {
    return new Upkeep(privacy, versioned, row);
  }

  /** The stored form, as JSON values. */
  public Map<String, @Nullable Object> write() {
    Map<String, @Nullable Object> json = Values.objectOf("excluded", privacy.excluded());
    json.put("hashed", privacy.hashed());
    json.put("key_fingerprint", privacy.keyFingerprint());
    json.put("hashed_until", new TreeMap<>(privacy.hashedUntil()));
    json.put("versioned", versioned);
    json.put("expired_row", expiredRow);
    return json;
  }

  public static Upkeep read(@Nullable Object stored) {
    Map<String, @Nullable Object> json = Values.objectOrEmpty(stored);
    Map<String, Long> hashedUntil = new HashMap<>();
    Values.objectOrEmpty(json.get("hashed_until"))
        .forEach((name, row) -> hashedUntil.put(name, numberIn(row)));
    return new Upkeep(
        new Privacy(
            textsIn(json.get("excluded")),
            textsIn(json.get("hashed")),
            json.get("key_fingerprint") instanceof String text ? text : "",
            Map.copyOf(hashedUntil)),
        !Boolean.FALSE.equals(json.get("versioned")),
        numberIn(json.get("expired_row")));
  }

  private static List<String> textsIn(@Nullable Object list) {
    return Values.listOrEmpty(list).stream().map(String::valueOf).toList();
  }

  private static long numberIn(@Nullable Object value) {
    return value instanceof Number number ? number.longValue() : 0;
  }
}
