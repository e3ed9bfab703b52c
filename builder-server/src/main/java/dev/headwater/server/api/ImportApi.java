package dev.headwater.server.api;

import dev.headwater.tools.draft.openapi.OpenApiImport.Endpoint;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** The way from an OpenAPI description to a first manifest. */
public final class ImportApi {
  private ImportApi() {}

  @Schema(description = "A Swagger 2 or OpenAPI 3 file, given by its text or by its URL.")
  public record OpenApiFile(
      @Schema(description = "Its text, in YAML or JSON.") @Nullable String document,
      @Schema(description = "Where the server fetches it, up to 16 MB.") @Nullable String url) {}

  @Schema(description = "What an OpenAPI file offers.")
  public record OpenApiOutline(
      @Schema(description = "What to name the file by, while it is one of the latest.") String id,
      @Schema(description = "The API's title.") String title,
      @Schema(description = "A name for the connector that is not taken.") String suggestedName,
      @Schema(description = "Its first server, if the whole address is known.")
          @Nullable String baseUrl,
      @Schema(
              description =
                  "Its GET operations, which are picked by path. Each has a summary, which may be empty, and the name that its stream gets.")
          List<Endpoint> endpoints) {}

  @Schema(description = "The endpoints to make streams of.")
  public record OpenApiSelection(
      @Schema(description = "The OpenAPI file's text.") @Nullable String document,
      @Schema(description = "The id of the file's outline, in place of its text.")
          @Nullable String outline,
      @Schema(description = "The picked paths.") List<String> paths,
      @Schema(description = "In place of the file's first server.") @Nullable String baseUrl,
      @Schema(description = "The id of one of a draft's authentications. By default the likeliest.")
          @Nullable String authentication) {}

  @Schema(description = "A manifest's text, and what was guessed or left out.")
  public record GeneratedManifest(String text, List<String> notes) {}

  @Schema(description = "The endpoints to probe.")
  public record OpenApiTrial(
      OpenApiSelection selection,
      @Schema(description = "The test values. An endpoint that lacks one is not probed.")
          List<InputValue> values,
      @Schema(
              description =
                  "The most requests that may follow each endpoint's first, up to 25, which is the default. With 0, nothing is sent.")
          @Nullable Integer maxProbes) {}

  @Schema(description = "The test value of one of a draft's inputs.")
  public record InputValue(String name, String value) {}
}
