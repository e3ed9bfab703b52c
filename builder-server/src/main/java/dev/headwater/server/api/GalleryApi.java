package dev.headwater.server.api;

import dev.headwater.tools.registry.License;
import dev.headwater.tools.registry.ListedConnector;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** The way from a published connector's name to a folder in the workspace. */
public final class GalleryApi {
  private GalleryApi() {}

  @Schema(description = "The sources of the server's registry.")
  public record Gallery(
      @Schema(description = "The registry's URL or folder.") String registry,
      @Schema(description = "The certified ones come first. Only a manifest can be added.")
          List<ListedConnector> connectors,
      @Schema(description = "When the registry gave this list, in ISO 8601.") String readAt,
      @Schema(description = "Why the registry gave no answer, if this is a copy from earlier.")
          @Nullable String offline) {}

  @Schema(description = "What a user should see of a published connector before adding it.")
  public record GalleryOffer(
      ListedConnector connector,
      License license,
      @Schema(description = "Whether it has a components.py.") boolean python,
      @Schema(description = "What may keep it from running as meant.") List<String> warnings) {}
}
