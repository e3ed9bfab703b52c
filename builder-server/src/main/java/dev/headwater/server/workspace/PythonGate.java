package dev.headwater.server.workspace;

import dev.headwater.engine.PluginSet;
import dev.headwater.engine.PythonCode;
import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.PythonApi.ComponentsText;
import dev.headwater.server.api.PythonApi.EditedComponents;
import jakarta.inject.Singleton;
import java.util.function.BiPredicate;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The one way in which a connector's manifest gets Python. Each method takes the text in the
 * editor, or null for the file on disk, which is then read once.
 */
@Singleton
public record PythonGate(Workspace workspace, ComponentsStore components, PythonTrust trust) {
  /** With Python only if that very text is trusted. Streams that need none run either way. */
  public ManifestFile toRun(String connector, @Nullable EditedComponents edited) {
    String editOf = edited == null ? null : edited.editOf();
    return open(connector, edited, (id, text) -> trust.covers(id, text, editOf));
  }

  /** With Python that may be untrusted, for lint and whatever else only binds the manifest. */
  public ManifestFile toInspect(String connector, @Nullable EditedComponents edited) {
    return open(connector, edited, (id, text) -> true);
  }

  /** The file on disk, and whether it may run. */
  public ComponentsText componentsOf(String connector) {
    return components.read(connector);
  }

  private ManifestFile open(
      String connector,
      @Nullable EditedComponents edited,
      BiPredicate<String, @Nullable String> allowed) {
    ManifestFile file = workspace.file(connector);
    String obstacle = workspace.settings().whyNoPython();
    if (obstacle != null) {
      return file.with(without(file, obstacle));
    }
    String text;
    try {
      text = edited == null ? components.textOf(connector) : edited.text();
    } catch (ApiException unreadable) {
      return file.with(without(file, unreadable.error().message()));
    }
    if (workspace.disk().locked(() -> allowed.test(workspace.idOf(connector), text))) {
      PythonCode code = workspace.settings().python().code(file.path(), text);
      return file.with(file.plugins().withPython(code));
    }
    return file.with(
        file.plugins()
            .withoutPython(
                text == null
                    ? "this connector has no components.py, and may not run the CDK's own classes until you trust it in the IDE"
                    : "components.py is new or was changed from outside, so review it and trust it to let it run"));
  }

  private static PluginSet without(ManifestFile file, String sentence) {
    return file.plugins().withoutPython(StringUtils.uncapitalize(sentence.replaceAll("\\.$", "")));
  }
}
