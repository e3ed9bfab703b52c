package dev.headwater.tools.draft.openapi;

import dev.headwater.secret.SecretNames;
import dev.headwater.tools.draft.ManifestDraft;
import dev.headwater.tools.draft.plan.RequestPart.Input;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Names a connector's inputs, so that each thing has one and no two things share one. */
final class Inputs {
  private final Map<String, @Nullable Object> values;
  private final Map<String, Input> byMeaning = new HashMap<>();
  // Cursors declare this one.
  private final Set<String> taken = new HashSet<>(Set.of("start_date"));

  /** Takes the test values. */
  Inputs(Map<String, @Nullable Object> values) {
    this.values = values;
  }

  /** The input for a meaning, which gets the wanted name if that is free. */
  Input of(String meaning, String wanted, boolean secret, String description) {
    return byMeaning.computeIfAbsent(
        meaning,
        unused -> {
          String name = Words.unused(ManifestDraft.identifier(wanted, "input"), taken::contains);
          taken.add(name);
          return new Input(name, secret, Words.firstLine(description));
        });
  }

  Input of(GetParameter parameter, ApiPath path) {
    String name = nameOf(parameter, path);
    boolean secret = parameter.isIn("cookie") || SecretNames.mayBeSecretInRequest(parameter.name());
    String choices =
        parameter.allowed().isEmpty()
            ? ""
            : "One of " + String.join(", ", parameter.allowed()) + ". ";
    return of("parameter " + name, name, secret, choices + parameter.description());
  }

  boolean isTaken(String name) {
    return taken.contains(name);
  }

  /** A test value as text, or null if there is none. An empty one counts, as a password may be. */
  @Nullable String valueOf(String name) {
    Object value = values.get(name);
    return value == null ? null : value.toString();
  }

  boolean hasValue(GetParameter parameter, ApiPath path) {
    return valueOf(nameOf(parameter, path)) != null;
  }

  /** The {id} of pets and that of owners are different things. */
  private static String nameOf(GetParameter parameter, ApiPath path) {
    String name = Words.snakeCase(parameter.name());
    return parameter.isIn("path") && name.matches("u?u?id|key|name|slug|index|number")
        ? Words.snakeCase(path.before(parameter.name()).noun() + "_" + name)
        : name;
  }
}
