package dev.headwater.sync.store;

import dev.headwater.configfile.RunConfig;
import dev.headwater.value.Values;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is remembered of the configs under which a stream was last synced.
 *
 * @param files the URIs of the configs' files
 * @param checksums by the name of each setting
 */
public record ConfigDigest(List<String> files, Map<String, String> checksums) {
  public static final ConfigDigest EMPTY = new ConfigDigest(List.of(), Map.of());

  /** The mask hides the secrets that the source's spec marks, which are left out. */
  public static ConfigDigest ofSource(RunConfig config, UnaryOperator<String> mask) {
    return new ConfigDigest(uriOf(config), ConfigChecksums.of(config.current(), mask));
  }

  /** A destination has not said which values are secret, so only plain places count. */
  public static ConfigDigest ofDestination(RunConfig config) {
    Map<String, String> checksums = new TreeMap<>();
    ConfigChecksums.of(config.current(), UnaryOperator.identity())
        .forEach(
            (name, checksum) -> {
              if (ConfigChecksums.namesPlace(name)) {
                checksums.put("the destination's " + name, checksum);
              }
            });
    return new ConfigDigest(uriOf(config), checksums);
  }

  /** Adds a setting that is not in the config. */
  public ConfigDigest with(String name, String value) {
    return plus(new ConfigDigest(List.of(), Map.of(name, ConfigChecksums.checksum(value))));
  }

  public ConfigDigest plus(ConfigDigest other) {
    Map<String, String> all = new TreeMap<>(checksums);
    all.putAll(other.checksums);
    return new ConfigDigest(Stream.concat(files.stream(), other.files.stream()).toList(), all);
  }

  /** The stored form, as JSON values. */
  public Map<String, @Nullable Object> write() {
    Map<String, @Nullable Object> json = Values.objectOf("files", files);
    json.put("checksums", new TreeMap<>(checksums));
    return json;
  }

  public static ConfigDigest read(@Nullable Object stored) {
    Map<String, @Nullable Object> json = Values.objectOrEmpty(stored);
    Map<String, String> checksums = new TreeMap<>();
    Values.objectOrEmpty(json.get("checksums"))
        .forEach((name, checksum) -> checksums.put(name, String.valueOf(checksum)));
    return new ConfigDigest(
        Values.listOrEmpty(json.get("files")).stream().map(String::valueOf).toList(), checksums);
  }

  private static List<String> uriOf(RunConfig config) {
    Path file = config.file();
    try {
      return file == null ? List.of() : List.of(file.toRealPath().toUri().toString());
    } catch (IOException pipe) {
      return List.of();
    }
  }
}
