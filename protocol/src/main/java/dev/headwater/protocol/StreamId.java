package dev.headwater.protocol;

import static java.util.stream.Collectors.joining;

import dev.headwater.value.Values;
import java.util.Arrays;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Names a stream, as the protocol's stream descriptor does.
 *
 * @param namespace empty if it has none
 */
public record StreamId(String namespace, String name) implements Comparable<StreamId> {
  public static StreamId of(String name) {
    return new StreamId("", name);
  }

  /** Reads a part of a message that has a namespace, and the name under the given key. */
  public static StreamId in(@Nullable Object part, String nameKey) {
    Map<String, @Nullable Object> object = Values.objectOrEmpty(part);
    return new StreamId(
        object.get("namespace") instanceof String namespace ? namespace : "",
        object.get(nameKey) instanceof String name ? name : "");
  }

  /** The reverse of {@link #in}, as a mutable object. */
  public Map<String, @Nullable Object> describe(String nameKey) {
    Map<String, @Nullable Object> object = Values.objectOf(nameKey, name);
    if (!namespace.isEmpty()) {
      object.put("namespace", namespace);
    }
    return object;
  }

  /** Whether a user means this stream, with or without its namespace. */
  public boolean isCalled(String given) {
    return name.equals(given) || toString().equals(given);
  }

  /** Like {@link #isCalled}, where each {@code *} stands for any text. */
  public boolean matches(String pattern) {
    String parts =
        Arrays.stream(pattern.split("\\*+", -1)).map(Pattern::quote).collect(joining(".*"));
    Pattern whole = Pattern.compile(parts, Pattern.DOTALL);
    return whole.matcher(name).matches() || whole.matcher(toString()).matches();
  }

  @Override
  public int compareTo(StreamId other) {
    int order = namespace.compareTo(other.namespace);
    return order != 0 ? order : name.compareTo(other.name);
  }

  @Override
  public String toString() {
    return namespace.isEmpty() ? name : namespace + "." + name;
  }
}
