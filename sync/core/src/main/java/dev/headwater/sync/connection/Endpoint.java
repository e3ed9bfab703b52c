package dev.headwater.sync.connection;

import dev.headwater.failure.Failure;
import dev.headwater.value.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * One end of a connection.
 *
 * @param kind names the factory that makes it
 * @param settings plain values, whose names that factory documents
 */
public record Endpoint(String kind, Map<String, Object> settings) {
  /** A setting that any endpoint may have: a list of further texts that no message may show. */
  public static final String SECRETS = "secrets";

  public Endpoint {
    settings = Map.copyOf(settings);
  }

  public static Endpoint of(String kind) {
    return new Endpoint(kind, Map.of());
  }

  /** A copy with one more setting. A null value leaves it out. */
  public Endpoint with(String name, @Nullable Object value) {
    Map<String, Object> more = new HashMap<>(settings);
    if (value != null) {
      more.put(name, value);
    }
    return new Endpoint(kind, more);
  }

  public String text(String name) {
    String text = textOrNull(name);
    if (text == null) {
      throw Failure.config(null, "\"%s\" needs the setting \"%s\"".formatted(kind, name));
    }
    return text;
  }

  public @Nullable String textOrNull(String name) {
    Object value = settings.get(name);
    return value == null ? null : value.toString();
  }

  /** Empty if the setting is left out. */
  public List<String> texts(String name) {
    return Values.listOrEmpty(settings.get(name)).stream().map(String::valueOf).toList();
  }

  public boolean flag(String name, boolean byDefault) {
    return settings.get(name) instanceof Boolean value ? value : byDefault;
  }

  /** Leaves out the values, since some are secret. */
  @Override
  public String toString() {
    return kind + new TreeSet<>(settings.keySet());
  }
}
