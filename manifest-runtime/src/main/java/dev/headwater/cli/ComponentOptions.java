package dev.headwater.cli;

import dev.headwater.engine.PluginSet;
import dev.headwater.engine.PythonCode;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that supply a manifest's custom components, for every command that runs them. */
public final class ComponentOptions {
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

  /**
   * Loads the jars and reads the Python, without running it.
   *
   * @param manifest null if the manifest came inside a config
   */
  public PluginSet load(@Nullable Path manifest, Map<String, String> variables) {
    PluginSet jars = PluginSet.loadForCommand(plugins);
    if (components != null) {
      Path neighbour = manifest == null ? components : manifest;
      return jars.withPython(
          PythonCode.of(components.toString(), PythonCode.read(components), variables)
              .withMetadata(neighbour.resolveSibling(PythonCode.METADATA))
              .withInterpreter(python));
    }
    return manifest == null
        ? jars.withoutPython(
            "a manifest inside the config runs Python only if --components names the file")
        : jars.withPython(PythonCode.beside(manifest, variables).withInterpreter(python));
  }
}
