package dev.headwater.server.runs;

import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.secret.Secrets;
import dev.headwater.server.editing.ManifestFile;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The manifest and the config of a run. Reading them may throw a {@link Failure}. */
public interface RunInput {
  ManifestFile file();

  Node document();

  Node.Mapping config();

  /** What to mask besides the secrets of the spec. */
  default List<@Nullable Object> hiddenValues(Map<String, @Nullable Object> config) {
    return List.of();
  }

  /** The run changed its config, perhaps with a token that replaces a spent one. */
  void configChanged(
      Map<String, @Nullable Object> before, Map<String, @Nullable Object> after, Secrets secrets);
}
