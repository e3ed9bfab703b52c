package dev.headwater.sync.privacy;

import static java.util.Objects.requireNonNull;

import dev.headwater.failure.Failure;
import dev.headwater.sync.catalog.TableOptions;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.value.Values;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a stream that are private. One that is both excluded and hashed is excluded.
 *
 * @param hasher null only if nothing is hashed
 */
public record Redaction(List<String> exclude, List<String> hash, @Nullable FieldHash hasher) {
  public Redaction {
    List<String> gone = exclude;
    // The hash of an object must not depend on the order in which it and its fields were named.
    hash =
        hash.stream()
            .filter(name -> !FieldNames.cover(gone, name))
            .distinct()
            .sorted(Comparator.comparing(String::length).reversed().thenComparing(name -> name))
            .toList();
    exclude = exclude.stream().distinct().sorted().toList();
  }

  /** Throws if a field is hashed and there is no key. */
  public static Redaction of(TableOptions options, @Nullable String key) {
    Redaction keyless = new Redaction(options.exclude(), options.hash(), null);
    if (keyless.hash().isEmpty()) {
      return keyless;
    } else if (key == null || key.isBlank()) {
      throw new Failure(
          SyncError.HASH_KEY_MISSING,
          null,
          "hashing %s needs a secret key, and nothing was written; put one in the variable HEADWATER_HASH_KEY, or name its place as the connection's hash_key"
              .formatted(String.join(", ", keyless.hash())));
    }
    return new Redaction(options.exclude(), options.hash(), new FieldHash(key));
  }

  public List<String> names() {
    return Stream.concat(exclude.stream(), hash.stream()).toList();
  }

  public boolean isEmpty() {
    return exclude.isEmpty() && hash.isEmpty();
  }

  /** A copy, since the source may still need the record, as for a child stream. Null stays null. */
  public Map<String, @Nullable Object> apply(Map<String, @Nullable Object> record) {
    Map<String, @Nullable Object> copy = Values.copyObject(record);
    for (String name : exclude) {
      FieldNames.find(copy, name, Map::remove);
    }
    for (String name : hash) {
      FieldNames.find(copy, name, this::hashIn);
    }
    return copy;
  }

  private void hashIn(Map<String, @Nullable Object> object, String key) {
    Object value = object.get(key);
    if (value != null) {
      object.put(key, requireNonNull(hasher).of(value));
    }
  }
}
