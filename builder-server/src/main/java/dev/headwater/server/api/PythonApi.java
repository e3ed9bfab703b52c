package dev.headwater.server.api;

import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** A connector's components.py, and the user's leave to run it. */
public final class PythonApi {
  private PythonApi() {}

  @Schema(description = "A connector's components.py as it is on disk.")
  public record ComponentsText(
      @Schema(description = "The text, with any byte order mark. It is empty if there is no file.")
          String text,
      @Schema(description = "The SHA-256 of the text, or none if there is no file.") String version,
      @Schema(
              description =
                  "Whether it may run. With no file, whether the CDK's own classes may run.")
          boolean trusted,
      @Schema(description = "What it would run on, such as airbyte-cdk 7.10.1.") String runsOn,
      @Schema(description = "Why no Python can run here, even if it is trusted.")
          @Nullable String obstacle) {}

  @Schema(description = "The components.py in the editor, which need not be saved.")
  public record EditedComponents(
      String text,
      @Schema(
              description =
                  "A trusted version of which the text is the user's own edit. Without one, the text itself must be trusted.")
          @Nullable String editOf) {}

  @Schema(description = "A components.py to save.")
  public record ComponentsEdit(
      @Schema(description = "The text, stored unchanged in the encoding that the file has.")
          String text,
      @Schema(description = "The version that was edited. If another is on disk, nothing is saved.")
          String baseVersion,
      @Schema(
              description =
                  "A trusted version of which the text is the user's own edit, so that it is trusted too.")
          @Nullable String editOf) {}

  @Schema(description = "The Python that the user has read, and allows to run.")
  public record Consent(
      @Schema(description = "All of components.py. Without it, only the CDK's own classes.")
          @Nullable String text) {}

  @Schema(description = "A text that is now trusted.")
  public record TrustedVersion(
      @Schema(description = "What to send as editOf with edits of it.") String version) {}
}
