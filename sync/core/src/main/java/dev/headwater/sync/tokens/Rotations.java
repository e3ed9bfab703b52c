package dev.headwater.sync.tokens;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.headwater.failure.Failure;
import dev.headwater.value.Json;
import dev.headwater.value.NestedValues;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a connector has changed in the config that the user gave, as a token store keeps it. */
record Rotations(List<Change> changes) {
  static final Rotations NONE = new Rotations(List.of());
  private static final long VERSION = 1;

  /**
   * One value.
   *
   * @param value null if the connector removed it
   * @param replaces digests of what the user first gave for it, and of what the config held last
   * @param isToken whether it is a refresh token, which nothing could bring back
   */
  record Change(
      List<String> path, @Nullable Object value, List<String> replaces, boolean isToken) {}

  /**
   * The changes that follow these, found by comparing two configs.
   *
   * @param given what the user's config holds now, before its values get their types
   * @param tokens the places that are known to hold refresh tokens
   */
  Rotations next(
      Map<String, @Nullable Object> before,
      Map<String, @Nullable Object> after,
      Map<String, @Nullable Object> given,
      Set<List<String>> tokens) {
    Map<List<String>, @Nullable Object> old = NestedValues.flatten(before);
    Map<List<String>, @Nullable Object> now = NestedValues.flatten(after);
    Set<List<String>> paths = new LinkedHashSet<>(old.keySet());
    paths.addAll(now.keySet());
    List<Change> found = new ArrayList<>();
    for (List<String> path : paths) {
      if (!Objects.equals(old.get(path), now.get(path))) {
        boolean isToken =
            tokens.contains(path)
                || nameOf(path).toLowerCase(Locale.ROOT).matches(".*refresh.?token");
        // A deployment may put the first token back into the config's file, long after it was
        // spent.
        Stream<String> first =
            changes.stream()
                .filter(change -> change.path().equals(path))
                .flatMap(change -> change.replaces().stream().limit(1));
        List<String> replaces =
            Stream.concat(first, Stream.of(digest(given, path))).distinct().toList();
        found.add(new Change(path, now.get(path), replaces, isToken));
      }
    }
    return new Rotations(found);
  }

  /**
   * Gives way to what the user has supplied since. An access token from before may be another
   * account's, so then only the refresh tokens stay that the user has not replaced.
   */
  Rotations standingFor(Map<String, @Nullable Object> given) {
    Map<List<String>, @Nullable Object> values = NestedValues.flatten(given);
    List<Change> standing =
        changes.stream()
            .filter(
                change ->
                    change.replaces().contains(digest(given, change.path()))
                        || (change.value() != null
                            && change.value().equals(values.get(change.path()))))
            .toList();
    return standing.size() == changes.size()
        ? this
        : new Rotations(standing.stream().filter(Change::isToken).toList());
  }

  List<List<String>> tokens() {
    return changes.stream().filter(Change::isToken).map(Change::path).toList();
  }

  Map<String, @Nullable Object> applyTo(Map<String, @Nullable Object> config) {
    Map<String, @Nullable Object> changed = Values.copyObject(config);
    changes.stream()
        .filter(change -> change.value() == null)
        .forEach(change -> NestedValues.remove(changed, change.path()));
    changes.stream()
        .filter(change -> change.value() != null)
        .forEach(change -> NestedValues.put(changed, change.path(), change.value()));
    return changed;
  }

  String write() {
    List<Object> items = new ArrayList<>();
    for (Change change : changes) {
      Map<String, @Nullable Object> item = Values.objectOf("path", change.path());
      item.put("value", change.value());
      item.put("replaces", change.replaces());
      item.put("is_token", change.isToken());
      items.add(item);
    }
    Map<String, @Nullable Object> whole = Values.objectOf("version", VERSION);
    whole.put("changes", items);
    return Json.print(whole) + "\n";
  }

  /** No error quotes the text, which is secret. */
  static Rotations read(String text, String key) {
    Map<String, @Nullable Object> whole;
    try {
      whole = Values.objectOrEmpty(Json.parse(text));
    } catch (JsonProcessingException malformed) {
      throw damaged(key);
    }
    if (!(whole.get("version") instanceof Long version)) {
      throw damaged(key);
    } else if (version > VERSION) {
      throw Failure.config(
          null,
          "the stored tokens of %s were written by a newer Headwater; upgrade Headwater"
              .formatted(key));
    }
    List<Change> changes = new ArrayList<>();
    for (Object stored : Values.listOrEmpty(whole.get("changes"))) {
      Map<String, @Nullable Object> item = Values.objectOrEmpty(stored);
      List<String> path =
          Values.listOrEmpty(item.get("path")).stream().map(String::valueOf).toList();
      List<String> replaces =
          Values.listOrEmpty(item.get("replaces")).stream().map(String::valueOf).toList();
      if (path.isEmpty() || replaces.isEmpty()) {
        throw damaged(key);
      }
      changes.add(
          new Change(path, item.get("value"), replaces, Boolean.TRUE.equals(item.get("is_token"))));
    }
    return new Rotations(changes);
  }

  private static Failure damaged(String key) {
    return Failure.config(
        null,
        "the stored tokens of %s are damaged; remove them from the token store, and supply a new token"
            .formatted(key));
  }

  /** It covers every value of that name, since a migration may have moved the one that counts. */
  private static String digest(Map<String, @Nullable Object> given, List<String> path) {
    List<String> values =
        NestedValues.flatten(given).entrySet().stream()
            .filter(leaf -> nameOf(leaf.getKey()).equals(nameOf(path)))
            .map(leaf -> String.valueOf(leaf.getValue()))
            .sorted()
            .toList();
    return UUID.nameUUIDFromBytes(Json.print(values).getBytes(UTF_8)).toString();
  }

  private static String nameOf(List<String> path) {
    return path.get(path.size() - 1);
  }
}
