package dev.headwater.server.airbyte;

import dev.headwater.document.Node;
import dev.headwater.server.api.ApiException;
import dev.headwater.server.guard.PythonSettings;
import dev.headwater.server.workspace.ManifestFile;
import dev.headwater.value.Values;
import java.util.Map;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/** The components.py that a call brings: in a field of its own, or in its config with checksums. */
final class InjectedPython {
  private static final String FIELD = "custom_components_code";
  private static final String CONFIG_KEY = "__injected_components_py";
  private static final String CHECKSUMS_KEY = "__injected_components_py_checksums";

  private InjectedPython() {}

  static ManifestFile addTo(ManifestFile file, Node body, PythonSettings python) {
    return file.with(
        python.forCallers()
            ? file.plugins().withPython(python.code(file.path(), textIn(body)))
            : file.plugins()
                .withoutPython(
                    "this server runs no custom code; whoever starts it can allow that"));
  }

  private static @Nullable String textIn(Node body) {
    Object given = body.valueAt(FIELD);
    if (given != null && !(given instanceof String)) {
      throw new ManifestCall.Unprocessable(FIELD, "string_type", "This must be text");
    } else if (given instanceof String text && !text.isEmpty()) {
      return text;
    }
    Map<String, @Nullable Object> config = Values.objectOrEmpty(body.valueAt("config"));
    if (config.get(CONFIG_KEY) instanceof String text && !text.isEmpty()) {
      verify(ByteString.encodeUtf8(text), Values.objectOrEmpty(config.get(CHECKSUMS_KEY)));
      return text;
    }
    return null;
  }

  private static void verify(ByteString code, Map<String, @Nullable Object> checksums) {
    if (checksums.isEmpty()) {
      throw ApiException.invalid(
          "The config has %s without %s. Add its md5 or sha256 there."
              .formatted(CONFIG_KEY, CHECKSUMS_KEY));
    }
    checksums.forEach(
        (kind, expected) -> {
          ByteString actual =
              switch (kind) {
                case "md5" -> code.md5();
                case "sha256" -> code.sha256();
                default ->
                    throw ApiException.invalid(
                        "%s takes md5 and sha256, not \"%s\".".formatted(CHECKSUMS_KEY, kind));
              };
          if (!actual.hex().equals(expected)) {
            throw ApiException.invalid(
                "The %s checksum does not match %s, so the code was not run."
                    .formatted(kind, CONFIG_KEY));
          }
        });
  }
}
