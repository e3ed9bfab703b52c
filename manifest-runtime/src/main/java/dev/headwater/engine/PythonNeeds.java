package dev.headwater.engine;

import dev.headwater.custom.python.PythonClasses;
import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.manifest.CustomDefinition;
import dev.headwater.python.Program;
import dev.headwater.python.PythonObject;
import dev.headwater.run.Run;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The Python that a manifest needs, for those who pack it to run somewhere else. */
public final class PythonNeeds {
  private static final Set<String> NEVER_RUN = Set.of("definitions", "schemas", "metadata");

  private final Manifest manifest;
  private final PythonCode code;
  private final List<Node> classNames;

  private PythonNeeds(Manifest manifest, PythonCode code, List<Node> classNames) {
    this.manifest = manifest;
    this.code = code;
    this.classNames = classNames;
  }

  /**
   * Starts nothing, and returns null if the manifest needs no Python. It fails if nothing supplies
   * a class of a dynamic stream, which binding would find out only at a read.
   */
  public static @Nullable PythonNeeds of(Manifest manifest, PluginSet plugins) {
    PythonCode code = plugins.python();
    PythonClasses python = Manifest.pythonClasses(plugins);
    Map<String, Node> found = new LinkedHashMap<>();
    for (Map.Entry<String, Node> part : manifest.written().entries().entrySet()) {
      if (NEVER_RUN.contains(part.getKey())) {
        continue;
      }
      for (Node component : part.getValue().distinctNodes()) {
        Node named = component.get("class_name");
        if (named == null
            || !(named.value() instanceof String name)
            || plugins.factories().containsKey(name)) {
          continue;
        }
        String whyNot = python.whyNot(name);
        if (code != null && whyNot.isEmpty()) {
          found.putIfAbsent(name, named);
        } else if (part.getKey().equals("dynamic_streams") && isCustom(component)) {
          throw Failure.config(
              named.location(),
              "no %s supplies %s%s"
                  .formatted(plugins.term(), name, whyNot.isEmpty() ? "" : ", and " + whyNot));
        }
      }
    }
    return code == null || found.isEmpty()
        ? null
        : new PythonNeeds(manifest, code, List.copyOf(found.values()));
  }

  private static boolean isCustom(Node component) {
    return Stream.ofNullable(component.get("type"))
        .anyMatch(type -> String.valueOf(type.value()).startsWith("Custom"));
  }

  public PythonCode code() {
    return code;
  }

  /** Imports components.py, and fails as a read would unless this Python finds every class. */
  public void requireClassesIn(Path interpreter) {
    Program program = new Program(code.file(), code.source(), run -> interpreter);
    try (Run run = Run.offline(manifest.written())) {
      for (Node name : classNames) {
        new PythonObject(program, CustomDefinition.named(Manifest.REGISTRY, name), "Custom")
            .call(run.context(), "calls.find_class", Map.of());
      }
    }
  }
}
