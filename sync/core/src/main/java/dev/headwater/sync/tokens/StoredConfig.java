package dev.headwater.sync.tokens;

import dev.headwater.configfile.RunConfig;
import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.schema.JsonSchema;
import dev.headwater.value.NestedValues;
import dev.headwater.value.Values;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A config as the user gave it, with the connector's changes in a token store. The config's own
 * file gets a new refresh token too, since the IDE or another connection would send the spent one.
 */
final class StoredConfig implements RunConfig {
  private final GivenConfig origin;
  private final Node.Mapping given;
  private final TokenStore store;
  private final @Nullable RunConfig ownFile;
  private final Set<List<String>> tokens = new HashSet<>();
  private Rotations rotations;
  private Node typed;

  StoredConfig(
      GivenConfig origin, Node.Mapping given, TokenStore store, @Nullable RunConfig ownFile) {
    this.ownFile = ownFile;
    this.origin = origin;
    this.given = given;
    this.store = store;
    this.typed = given;
    this.rotations = stored().standingFor(given.value());
    tokens.addAll(rotations.tokens());
  }

  @Override
  public synchronized Node.Mapping resolve(Map<String, @Nullable Object> schema) {
    typed = origin.typed(given, JsonSchema.of(schema));
    return located(current(), typed).requireMapping("a config must be an object");
  }

  @Override
  public synchronized Map<String, @Nullable Object> current() {
    return rotations.applyTo(Values.objectOrEmpty(typed.value()));
  }

  @Override
  public Path file() {
    return origin.file();
  }

  @Override
  public @Nullable Path wholeFile() {
    return null;
  }

  /** Only a write shows that the store takes one. */
  @Override
  public synchronized void requireSavable(List<String> token) {
    tokens.add(token);
    try {
      store.write(origin.key(), stored().write());
    } catch (Failure refused) {
      throw new Failure(
          refused.code(),
          refused.location(),
          "this connector's refresh token works only once, so it was not spent: "
              + refused.reason());
    }
  }

  @Override
  public synchronized void save(Map<String, @Nullable Object> changed) {
    Map<String, @Nullable Object> held = ownFile == null ? given.value() : ownFile.current();
    Rotations next = rotations.next(Values.objectOrEmpty(typed.value()), changed, held, tokens);
    store.write(origin.key(), next.write());
    rotations = next;
    if (ownFile != null) {
      share(ownFile, NestedValues.flatten(changed));
    }
  }

  @Override
  public synchronized boolean replaceToken(String spent, String successor) {
    Map<String, @Nullable Object> changed = current();
    List<List<String>> places = NestedValues.pathsOf(changed, spent);
    if (places.isEmpty()) {
      return false;
    }
    places.forEach(place -> NestedValues.put(changed, place, successor));
    tokens.addAll(places);
    try {
      save(changed);
      return true;
    } catch (Failure unwritable) {
      return false;
    }
  }

  /** The next run migrates what the user gave again. */
  @Override
  public void saveMigrated(Map<String, @Nullable Object> migrated) {}

  /** A file that cannot take a token is no failure, since the store has it. */
  private void share(RunConfig file, Map<List<String>, @Nullable Object> latest) {
    for (List<String> path : rotations.tokens()) {
      if (NestedValues.flatten(file.current()).get(path) instanceof String spent
          && latest.get(path) instanceof String successor
          && !spent.isEmpty()
          && !spent.equals(successor)) {
        file.replaceToken(spent, successor);
      }
    }
  }

  private Rotations stored() {
    return store
        .read(origin.key())
        .map(text -> Rotations.read(text, origin.key()))
        .orElse(Rotations.NONE);
  }

  /** A value that is as the user wrote it keeps its line, for the errors of the spec. */
  private static Node located(@Nullable Object value, Node written) {
    Map<String, @Nullable Object> object = Values.asObject(value);
    if (object == null) {
      return value != null && value.equals(written.value())
          ? written
          : Node.of(value, written.location());
    }
    Map<String, Node> entries = new LinkedHashMap<>();
    object.forEach(
        (key, item) -> {
          Node own = written.get(key);
          entries.put(key, own == null ? Node.of(item, written.location()) : located(item, own));
        });
    return new Node.Mapping(entries, written.location());
  }
}
