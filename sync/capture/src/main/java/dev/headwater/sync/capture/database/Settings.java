package dev.headwater.sync.capture.database;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.headwater.document.Node;
import dev.headwater.engine.CheckpointInterval;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.failure.Suggestions;
import dev.headwater.protocol.CatalogEntry;
import dev.headwater.sync.connection.Databases;
import dev.headwater.time.ShortDurations;
import dev.headwater.value.Values;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A database source's config.
 *
 * @param tables patterns that choose the tables; empty for all
 * @param owner tells this connection from others that read the database; empty if nothing does
 */
public record Settings(
    String url,
    @Nullable String password,
    List<String> tables,
    Location placeOfTables,
    boolean readsLog,
    Duration lookback,
    @Nullable String slot,
    @Nullable String publication,
    int chunkRows,
    int parallelReads,
    int sampleSize,
    @Nullable CheckpointInterval checkpointEvery,
    String owner) {

  /** Holds the password, unless the config does. */
  public static final String PASSWORD_VARIABLE = "HEADWATER_SOURCE_PASSWORD";

  /** The config's keys. */
  private enum Key {
    URL("string", null, "The database's address, as " + Databases.SOURCE_FORMS + "."),
    PASSWORD("string", null, "The user's password."),
    TABLES("array", null, "The tables to offer, where * stands for any text. By default all."),
    LOG("boolean", true, "Whether changes are read from the log, and not by a cursor column."),
    LOOKBACK("string", "0s", "How far behind a cursor that is a time each read starts."),
    SLOT("string", null, "The name of PostgreSQL's replication slot. Each reader needs its own."),
    PUBLICATION("string", null, "A publication of your own, which Headwater never changes."),
    CHUNK_ROWS("integer", 25_000L, "How many rows one query of a snapshot reads."),
    PARALLEL_READS("integer", 4L, "How many queries a snapshot runs at once."),
    SAMPLE_SIZE("integer", 1_000L, "How many of a collection's documents decide its fields."),
    CHECKPOINT_EVERY("string", null, "Commit after this many changes, or this time.");

    private final String type;

    @SuppressWarnings("ImmutableEnumChecker")
    private final @Nullable Object byDefault;

    private final String description;

    Key(String type, @Nullable Object byDefault, String description) {
      this.type = type;
      this.byDefault = byDefault;
      this.description = description;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The config's JSON Schema. */
  public static Map<String, @Nullable Object> schema() {
    Map<String, @Nullable Object> properties = new LinkedHashMap<>();
    for (Key key : Key.values()) {
      Map<String, @Nullable Object> property = Values.objectOf("type", key.type);
      property.put("description", key.description);
      property.put("order", (long) properties.size());
      if (key.byDefault != null) {
        property.put("default", key.byDefault);
      } else if (key == Key.TABLES) {
        property.put("items", Values.objectOf("type", "string"));
      } else if (key == Key.PASSWORD) {
        property.put("airbyte_secret", true);
      }
      properties.put(key.toString(), property);
    }
    Map<String, @Nullable Object> schema = Values.objectOf("type", "object");
    schema.put("required", List.of(Key.URL.toString()));
    schema.put("properties", properties);
    return schema;
  }

  /**
   * Checks a config.
   *
   * @param overrides values by their keys, which count for more than the config's
   */
  public static Settings read(
      Node config, Map<String, Object> overrides, Map<String, String> environment, String owner) {
    Given given = new Given(config, overrides);
    given.refuseUnknownKeys();
    String url = given.text(Key.URL);
    if (url == null || Databases.source(url).isEmpty()) {
      throw given.refusal(Key.URL, Databases.SOURCE_FORMS);
    }
    String password = given.text(Key.PASSWORD);
    return new Settings(
        url,
        password == null ? environment.get(PASSWORD_VARIABLE) : password,
        given.patterns(Key.TABLES),
        given.place(Key.TABLES),
        given.flag(Key.LOG),
        given.duration(Key.LOOKBACK),
        given.name(Key.SLOT),
        given.name(Key.PUBLICATION),
        given.number(Key.CHUNK_ROWS, 10_000_000),
        given.number(Key.PARALLEL_READS, 32),
        given.number(Key.SAMPLE_SIZE, 1_000_000),
        given.interval(Key.CHECKPOINT_EVERY),
        owner);
  }

  /** The URL's scheme in small letters, such as {@code mysql}. */
  public String scheme() {
    return url.substring(0, url.indexOf(':')).toLowerCase(Locale.ROOT);
  }

  /** A view is read in full each time, which a sync of a whole database's log should not do. */
  public boolean offersViews() {
    return !readsLog || !tables.isEmpty();
  }

  /** Leaves out the secrets. */
  @Override
  public String toString() {
    return scheme() + " " + tables;
  }

  private record Given(Node config, Map<String, Object> overrides) {
    void refuseUnknownKeys() {
      List<String> known = Stream.of(Key.values()).map(Key::toString).toList();
      for (String name : Values.objectOrEmpty(config.value()).keySet()) {
        // Airbyte's platform adds keys of its own, which begin with two underscores.
        if (!known.contains(name) && !name.startsWith("__")) {
          throw Failure.config(
              requireNonNull(config.get(name)).location(),
              "a database has no setting \"" + name + "\"" + Suggestions.didYouMean(name, known));
        }
      }
    }

    @Nullable String text(Key key) {
      Object value = value(key);
      if (value instanceof Map<?, ?> || value instanceof List<?> || value instanceof Boolean) {
        throw refusal(key, "text");
      }
      return value == null || value.equals("") ? null : value.toString();
    }

    @Nullable String name(Key key) {
      String name = text(key);
      if (name != null && !name.matches("[a-z0-9_]{1,63}")) {
        throw refusal(key, "up to 63 small letters, digits and underscores");
      }
      return name;
    }

    List<String> patterns(Key key) {
      Object value = value(key);
      if (value instanceof Map<?, ?> || value instanceof Boolean || value instanceof Number) {
        throw refusal(key, "a list of names");
      }
      return CatalogEntry.path(value);
    }

    boolean flag(Key key) {
      if (value(key) instanceof Boolean flag) {
        return flag;
      }
      throw refusal(key, "true or false");
    }

    int number(Key key, int highest) {
      if (value(key) instanceof Long number && number >= 1 && number <= highest) {
        return number.intValue();
      }
      throw refusal(key, "a number from 1 to " + highest);
    }

    Duration duration(Key key) {
      Duration duration = ShortDurations.parse(requireNonNullElse(text(key), "0s"));
      if (duration == null) {
        throw refusal(key, "a time such as 10m");
      }
      return duration;
    }

    @Nullable CheckpointInterval interval(Key key) {
      String text = text(key);
      try {
        return text == null ? null : CheckpointInterval.parse(text);
      } catch (Failure malformed) {
        throw refusal(key, "a number of changes, or a time such as 30s");
      }
    }

    Failure refusal(Key key, String wanted) {
      return Failure.config(place(key), "\"%s\" takes %s".formatted(key, wanted));
    }

    Location place(Key key) {
      return requireNonNullElse(config.get(key.toString()), config).location();
    }

    private @Nullable Object value(Key key) {
      Object override = overrides.get(key.toString());
      Object value = override == null ? config.valueAt(key.toString()) : override;
      return value == null ? key.byDefault : value;
    }
  }
}
