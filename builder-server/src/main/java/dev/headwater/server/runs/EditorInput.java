package dev.headwater.server.runs;

import dev.headwater.document.Node;
import dev.headwater.secret.Secrets;
import dev.headwater.server.editing.ManifestFile;
import dev.headwater.server.workspace.Environments;
import dev.headwater.tools.infer.DatetimeFormats;
import dev.headwater.value.NestedValues;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The text in the editor, with the test values of one environment. */
record EditorInput(
    Environments environments, String connector, String environment, ManifestFile file, String text)
    implements RunInput {

  @Override
  public Node document() {
    return file.parse(text);
  }

  @Override
  public Node.Mapping config() {
    return environments.read(connector, environment);
  }

  @Override
  public List<@Nullable Object> hiddenValues(Map<String, @Nullable Object> config) {
    return environments.hiddenValues(connector, config, text);
  }

  /** Saves new tokens and their expiry, but nothing that a manifest still being typed made up. */
  @Override
  public void configChanged(
      Map<String, @Nullable Object> before, Map<String, @Nullable Object> after, Secrets secrets) {
    Map<List<String>, @Nullable Object> old = NestedValues.flatten(before);
    Map<List<String>, @Nullable Object> changed = NestedValues.flatten(after);
    changed.entrySet().removeIf(leaf -> Objects.equals(old.get(leaf.getKey()), leaf.getValue()));
    Set<List<String>> tokens =
        changed.keySet().stream()
            .filter(path -> secrets.occurIn(String.valueOf(changed.get(path))))
            .collect(Collectors.toSet());
    changed
        .entrySet()
        .removeIf(
            leaf -> !tokens.contains(leaf.getKey()) && DatetimeFormats.of(leaf.getValue()) == null);
    if (!tokens.isEmpty()) {
      environments.store(connector, environment, changed, tokens);
    }
  }
}
