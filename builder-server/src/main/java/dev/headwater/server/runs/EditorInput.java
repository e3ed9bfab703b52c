package dev.headwater.server.runs;

import dev.headwater.document.Node;
import dev.headwater.inspect.Manifests;
import dev.headwater.run.Listener;
import dev.headwater.schema.JsonSchema;
import dev.headwater.secret.Secrets;
import dev.headwater.server.workspace.Environments;
import dev.headwater.server.workspace.ManifestFile;
import dev.headwater.tokens.TokenKeeper;
import org.jspecify.annotations.Nullable;

/**
 * The text in the editor, with the test values of one environment. It holds the connector and the
 * environment by their ids, since names may change hands during a run.
 */
public record EditorInput(
    Environments environments,
    String connector,
    String environment,
    ManifestFile file,
    String text,
    TokenKeeper tokens)
    implements RunInput {

  public static EditorInput of(
      Environments environments,
      String connector,
      @Nullable String environment,
      ManifestFile file,
      String text) {
    String id = environments.workspace().idOf(connector);
    environments.requireRunnable(id, text);
    String environmentId = environments.idOf(id, environment);
    return new EditorInput(
        environments,
        id,
        environmentId,
        file,
        text,
        new StoredTokens(environments, id, environmentId).newKeeper());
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
    return new StoredTokens(environments, connector, environment).watch(config.value(), secrets);
  }
}
