package dev.headwater.server.runs;

import dev.headwater.document.Node;
import dev.headwater.inspect.Manifests;
import dev.headwater.run.Listener;
import dev.headwater.schema.JsonSchema;
import dev.headwater.secret.Secrets;
import dev.headwater.server.workspace.Environments;
import dev.headwater.server.workspace.ManifestFile;
import dev.headwater.tools.infer.DatetimeFormats;
import dev.headwater.value.NestedValues;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The text in the editor, with the test values of one environment. It holds the connector and the
 * environment by their ids, since names may change hands during a run.
 */
public record EditorInput(
    Environments environments, String connector, String environment, ManifestFile file, String text)
    implements RunInput {

  public static EditorInput of(
      Environments environments, String connector, @Nullable String environment, String text) {
    String id = environments.workspace().idOf(connector);
    return new EditorInput(
        environments,
        id,
        environments.idOf(id, environment),
        environments.workspace().file(id),
        text);
  }

  @Override
  public Node document() {
    return file.parse(text);
  }

  @Override
  public Node.Mapping config() {
    Node spec = Manifests.resolve(document()).at("/spec/connection_specification");
    return InputDefaults.fill(environments.read(connector, environment), JsonSchema.ofNode(spec));
  }

  @Override
  public Listener watch(Node.Mapping config, Secrets secrets) {
    secrets.add(environments.hiddenValues(connector, config.value(), text));
    return new Listener() {
      private Map<String, @Nullable Object> last = config.value();

      // A cancelled run's old token is spent too, so nothing waits for the run's end.
      @Override
      public synchronized void configChanged(Map<String, @Nullable Object> changed) {
        saveTokens(last, changed, secrets);
        last = changed;
      }
    };
  }

  /** Saves new tokens and their expiry, but nothing that a manifest still being typed made up. */
  private void saveTokens(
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
