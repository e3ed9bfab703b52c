package dev.headwater.cli;

import dev.headwater.document.Node;
import dev.headwater.engine.PluginSet;
import dev.headwater.engine.PythonCode;
import dev.headwater.value.Lazy;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that supply a manifest's custom components, for every command that runs them. */
public final class ComponentOptions {
  private static final String INJECTED_CODE = "__injected_components_py";
  private static final String ALLOW_INJECTED = "AIRBYTE_ENABLE_UNSAFE_CODE";

  @Option(
      names = "--plugin",
      order = 4,
      paramLabel = "JAR",
      description = "A jar that supplies the manifest's custom components. May be repeated.")
  private List<Path> plugins = List.of();

  @Option(
      names = "--components",
      order = 5,
      paramLabel = "FILE",
      description = "The Python components to run. Default: the components.py beside the manifest.")
  private @Nullable Path components;

  @Option(
      names = "--python",
      order = 6,
      paramLabel = "PATH",
      description =
          "A Python that has airbyte-cdk. Default: $HEADWATER_PYTHON, or an environment made on first use.")
  private @Nullable String python;

  private final Lazy<PluginSet> jars = new Lazy<>(() -> PluginSet.loadForCommand(plugins));

  public List<Path> plugins() {
    return plugins;
  }

  public @Nullable Path components() {
    return components;
  }

  public @Nullable String python() {
    return python;
  }

  public boolean areGiven() {
    return !plugins.isEmpty() || components != null || python != null;
  }

  /** The jars alone. They are loaded once, for any number of manifests. */
  public PluginSet jars() {
    return jars.get();
  }

  /**
   * Loads the jars and reads the Python, without running it.
   *
   * @param manifest null if there is no file, so that only Python which is named may run
   */
  public PluginSet load(@Nullable Path manifest, Map<String, String> variables) {
    return load(manifest, variables, step -> {});
  }

  public PluginSet load(
      @Nullable Path manifest, Map<String, String> variables, PythonCode.Watcher watcher) {
    Path neighbour = manifest == null ? components : manifest;
    return neighbour == null
        ? jars().withoutPython("a manifest inside the config runs Python only with --components")
        : jars().withPythonOf(neighbour, components, variables).runningOn(python, watcher);
  }

  /** For a manifest that came inside this config, which may hold Python too, as on Airbyte. */
  PluginSet loadInjected(
      Node.Mapping config, Map<String, String> variables, PythonCode.Watcher watcher) {
    if (components != null || !(config.valueAt(INJECTED_CODE) instanceof String code)) {
      return load(null, variables, watcher);
    }
    return Boolean.parseBoolean(variables.get(ALLOW_INJECTED))
        ? jars()
            .withPython(PythonCode.of(INJECTED_CODE, code, variables))
            .runningOn(python, watcher)
        : jars().withoutPython(INJECTED_CODE + " runs only if " + ALLOW_INJECTED + " is true");
  }
}
