package dev.headwater.server.gallery;

import dev.headwater.failure.Failure;
import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.ErrorCode;
import dev.headwater.server.api.GalleryApi.Gallery;
import dev.headwater.server.api.GalleryApi.GalleryOffer;
import dev.headwater.server.api.WorkspaceApi.ConnectorSummary;
import dev.headwater.server.api.WorkspaceApi.NewName;
import dev.headwater.server.workspace.Workspace;
import dev.headwater.tools.registry.Listing;
import dev.headwater.tools.registry.Registry;
import dev.headwater.tools.registry.Release;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.function.Supplier;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;

@Path("/api")
public class GalleryRoutes {
  private final Registry registry;
  private final Workspace workspace;

  GalleryRoutes(Registry registry, Workspace workspace) {
    this.registry = registry;
    this.workspace = workspace;
  }

  @GET
  @Path("gallery")
  @Operation(summary = "List the published connectors, as of the last hour unless refresh is true")
  public Gallery getGallery(@RestQuery boolean refresh) {
    Listing listing = ask(() -> registry.list(refresh));
    return new Gallery(
        registry.location(), listing.connectors(), listing.readAt().toString(), listing.offline());
  }

  @GET
  @Path("gallery/{source}/{version}")
  @Operation(summary = "Show a published connector's licence, and whether it holds Python")
  public GalleryOffer getGalleryOffer(@RestPath String source, @RestPath String version) {
    Release release = ask(() -> registry.fetch(source, version));
    return new GalleryOffer(
        release.connector(), release.license(), release.hasPython(), release.warnings());
  }

  @POST
  @Path("gallery/{source}/{version}")
  @Operation(summary = "Add a published connector to the workspace, without trusting its Python")
  public ConnectorSummary addFromGallery(
      @RestPath String source, @RestPath String version, NewName target) {
    return workspace.create(target.name(), ask(() -> registry.fetch(source, version)).files());
  }

  private static <T> T ask(Supplier<T> call) {
    try {
      return call.get();
    } catch (Failure failure) {
      boolean offline = failure.kind() == Failure.Kind.TRANSIENT_ERROR;
      throw new ApiException(
          offline ? ErrorCode.UNREACHABLE : ErrorCode.INVALID, failure.getMessage());
    }
  }
}
