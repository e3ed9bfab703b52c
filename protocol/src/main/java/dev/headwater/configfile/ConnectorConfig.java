package dev.headwater.configfile;

import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.value.FieldPath;
import dev.headwater.value.NestedValues;
import dev.headwater.value.Values;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A connector's config for one run: a file, and the values of {@code --config-env}, which never
 * enter that file.
 */
public final class ConnectorConfig implements RunConfig {
  private final Node.Mapping written;
  private final ConfigFile file;
  private final boolean savesToCopy;
  private final List<String> pairs;
  private final Map<String, String> environment;
  private final Consumer<Failure> warnings;
  private List<List<String>> variables = new ArrayList<>();
  private Map<String, @Nullable Object> current;

  private ConnectorConfig(
      Node.Mapping written,
      ConfigFile file,
      boolean savesToCopy,
      List<String> pairs,
      Map<String, String> environment,
      Consumer<Failure> warnings) {
    this.written = written;
    this.file = file;
    this.savesToCopy = savesToCopy;
    this.pairs = pairs;
    this.environment = environment;
    this.warnings = warnings;
    this.current = written.value();
  }

  /**
   * Reads the file, once, since it may be a pipe.
   *
   * @param path null if the user gave no file
   * @param pairs each as {@code KEY=VAR}
   */
  public static ConnectorConfig read(
      @Nullable Path path,
      List<String> pairs,
      Map<String, String> environment,
      Consumer<Failure> warnings) {
    ConfigFile file = new ConfigFile(path);
    return new ConnectorConfig(file.read(warnings), file, false, pairs, environment, warnings);
  }

  /** The config as it was read, with changes going to another file, which need not exist yet. */
  public ConnectorConfig savedTo(Path other) {
    return new ConnectorConfig(written, new ConfigFile(other), true, pairs, environment, warnings);
  }

  /** What the file held, without the variables. */
  public Node.Mapping written() {
    return written;
  }

  @Override
  public synchronized Node.Mapping resolve(Map<String, @Nullable Object> schema) {
    ConfigVariables given = new ConfigVariables(pairs, environment, schema);
    Node.Mapping whole = given.applyTo(written);
    variables = new ArrayList<>(given.paths());
    current = whole.value();
    return whole;
  }

  @Override
  public synchronized Map<String, @Nullable Object> current() {
    return Values.copyObject(current);
  }

  @Override
  public @Nullable Path file() {
    return file.file();
  }

  @Override
  public @Nullable Path wholeFile() {
    return pairs.isEmpty() ? file() : null;
  }

  /** Refuses to spend a token unless the file can be replaced. */
  public synchronized void requireWritable() {
    file.requireWritable();
  }

  @Override
  public synchronized void requireSavable(List<String> token) {
    for (List<String> path : variables) {
      if (holds(path, token)) {
        throw Failure.config(
            null,
            "--config-env %s: this connector's refresh token works only once, and a variable cannot keep the next one, so it was not spent; put it in the --config file"
                .formatted(String.join(".", path)));
      }
    }
    requireWritable();
  }

  @Override
  public synchronized void save(Map<String, @Nullable Object> changed) {
    Map<String, @Nullable Object> kept = Values.copyObject(changed);
    for (List<String> path : List.copyOf(variables)) {
      FieldPath place = FieldPath.of(path);
      Object own = place.first(written.value());
      if (!Objects.equals(place.first(changed), place.first(current))) {
        variables.remove(path);
        warnings.accept(
            Failure.config(
                null,
                "the connector changed %1$s, and the config file keeps the new value; leave out --config-env %1$s, which would bring back the old one"
                    .formatted(String.join(".", path))));
      } else if (own == null) {
        place.removeIf(kept, value -> true);
      } else {
        place.put(kept, own);
      }
    }
    file.write(kept);
    current = Values.copyObject(changed);
  }

  @Override
  public synchronized boolean replaceToken(String spent, String successor) {
    List<List<String>> places =
        NestedValues.pathsOf(current, spent).stream()
            .filter(place -> variables.stream().noneMatch(path -> holds(path, place)))
            .toList();
    if (places.isEmpty()) {
      return false;
    }
    Map<String, @Nullable Object> changed = current();
    places.forEach(place -> NestedValues.put(changed, place, successor));
    try {
      if (savesToCopy) {
        save(changed);
      } else if (!file.replaceToken(spent, successor)) {
        return false;
      }
    } catch (Failure unwritable) {
      return false;
    }
    current = changed;
    return true;
  }

  private static boolean holds(List<String> outer, List<String> path) {
    return outer.equals(path.subList(0, Math.min(outer.size(), path.size())));
  }

  @Override
  public void saveMigrated(Map<String, @Nullable Object> migrated) {
    try {
      if (pairs.isEmpty()) {
        save(migrated);
      }
    } catch (Failure readOnly) {
      // The file is as it was.
    }
  }
}
