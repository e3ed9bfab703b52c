package dev.headwater.sync.tokens;

import dev.headwater.configfile.ConfigVariables;
import dev.headwater.configfile.ConnectorConfig;
import dev.headwater.configfile.RunConfig;
import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.schema.JsonSchema;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A connector's config as a connection's file gives it.
 *
 * @param file the config's own file, or the connection's if the values stand there
 * @param values null if they are to be read from the file
 * @param filled the places of the values that came from secrets, and are still text
 * @param folder that of the connection's file
 * @param key what the token store knows it by
 */
public record GivenConfig(
    Path file, Node.@Nullable Mapping values, Set<Location> filled, Path folder, String key) {
  /** Reads the config, and the tokens that have taken the place of its own. */
  public RunConfig open(Map<String, String> environment, Consumer<Failure> warnings) {
    if (values != null) {
      return new StoredConfig(this, values, store(environment), null);
    }
    ConnectorConfig own = ConnectorConfig.read(file, List.of(), environment, warnings);
    TokenStore store = store(environment);
    // Each worker has a copy of the file, and one that changed would pass for the user's new token.
    return new StoredConfig(
        this, own.written(), store, store instanceof FileTokenStore ? own : null);
  }

  /** Gives the values of secrets the types that the spec wants. */
  Node typed(Node node, JsonSchema schema) {
    if (node instanceof Node.Mapping object) {
      Map<String, Node> entries = new LinkedHashMap<>();
      object
          .entries()
          .forEach((name, item) -> entries.put(name, typed(item, schema.property(name))));
      return new Node.Mapping(entries, node.location());
    } else if (node instanceof Node.Sequence list) {
      return new Node.Sequence(
          list.items().stream().map(item -> typed(item, schema.items())).toList(), node.location());
    }
    return filled.contains(node.location()) && node.value() instanceof String text
        ? Node.of(ConfigVariables.typed(text, schema.types()), node.location())
        : node;
  }

  /** Leaves out the values, since some are secret. */
  @Override
  public String toString() {
    return file.toString();
  }

  private TokenStore store(Map<String, String> environment) {
    String address = environment.getOrDefault(TokenStore.ADDRESS_VARIABLE, "");
    if (address.isEmpty()) {
      return new FileTokenStore(folder);
    }
    return ServiceLoader.load(TokenStore.Factory.class)
        .findFirst()
        .orElseThrow(
            () ->
                Failure.config(
                    null,
                    TokenStore.ADDRESS_VARIABLE
                        + " is set, but no shared token store is installed"))
        .open(address, environment);
  }
}
