package dev.headwater.server.api;

import dev.headwater.server.api.WorkspaceApi.ManifestText;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

@Schema(description = "Why a call was refused.")
public record ApiError(
    @Schema(description = "The kind of refusal.") ErrorCode code,
    @Schema(description = "The cause and the cure, for the user.") String message,
    @Schema(description = "The place at fault, if it is in a text that was sent.")
        @Nullable Position position,
    @Schema(description = "With STALE_VERSION, the manifest that is on disk now.")
        @Nullable ManifestText current,
    @Schema(description = "What a program can act on, such as PLAIN_HTTP for a publication.")
        @Nullable String cause) {
  public ApiError(
      ErrorCode code, String message, @Nullable Position position, @Nullable ManifestText current) {
    this(code, message, position, current, null);
  }
}
