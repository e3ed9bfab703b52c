package dev.headwater.engine;

import dev.headwater.custom.Plugins;
import dev.headwater.spi.ComponentFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Loaded plug-ins, which may serve any number of manifests.
 *
 * @param factories what the jars supply, by class name
 * @param term what a message calls one of them when a class is missing
 */
public record PluginSet(List<Path> jars, Map<String, ComponentFactory> factories, String term) {
  public static final PluginSet NONE = new PluginSet(List.of(), Map.of(), "plug-in");

  public static PluginSet load(List<Path> jars) {
    return new PluginSet(List.copyOf(jars), Plugins.load(jars), NONE.term);
  }

  /** For a command, whose messages name the option that takes the jars. */
  public static PluginSet loadForCommand(List<Path> jars) {
    return new PluginSet(List.copyOf(jars), Plugins.load(jars), "--plugin");
  }
}
