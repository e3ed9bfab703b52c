package dev.headwater.server.api;

import dev.headwater.server.api.RunApi.HttpExchange;
import dev.headwater.tools.draft.OpenApiImport.Endpoint;
import dev.headwater.tools.draft.ProposedConnector.Question;
import dev.headwater.tools.draft.ProposedConnector.Topic;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** Ways to a first manifest. */
public final class DraftApi {
  private DraftApi() {}

  @Schema(description = "A request to learn an API from.")
  public record DraftRequest(@Schema(description = "A URL or a cURL command.") String command) {}

  @Schema(
      description =
          "A connector proposed from one response. The server keeps its credentials until it is created.")
  public record Draft(
      @Schema(description = "What to revise it by, and to create the connector with.") String id,
      @Schema(description = "A name for the connector that is not taken.") String suggestedName,
      @Schema(description = "The stream's name.") String streamName,
      @Schema(description = "The request that was made.") HttpExchange http,
      @Schema(
              description =
                  "For each topic, the id of the proposal in force, and one or more proposals, the likeliest first. A proposal's label says what it does, and its evidence what in the request or the response speaks for it. The proposals depend on the chosen record path.")
          List<Question> questions,
      @Schema(description = "The first five records at the chosen path, each as JSON text.")
          List<String> sample,
      @Schema(description = "The names of the secret inputs that credentials were moved into.")
          List<String> secretInputs,
      @Schema(description = "What the user should know, such as that the API answered 401.")
          List<String> notes,
      @Schema(description = "The manifest that the chosen proposals make.") String text) {}

  @Schema(description = "A proposal that the user picked.")
  public record Choice(Topic topic, @Schema(description = "The proposal's id.") String proposal) {}

  @Schema(description = "All of the user's decisions on a draft. No new request is made.")
  public record DraftChoices(
      @Schema(
              description =
                  "A topic without a choice, or whose choice no longer applies, gets its likeliest proposal.")
          List<Choice> choices,
      @Schema(description = "By default taken from the URL.") @Nullable String streamName,
      @Schema(
              description =
                  "The query parameter that takes the cursor, in place of the proposed one.")
          @Nullable String cursorParameter) {}

  @Schema(description = "An OpenAPI 3 file.")
  public record OpenApiFile(@Schema(description = "Its text, in YAML or JSON.") String document) {}

  @Schema(description = "What an OpenAPI file offers.")
  public record OpenApiOutline(
      @Schema(description = "The API's title.") String title,
      @Schema(description = "A name for the connector that is not taken.") String suggestedName,
      @Schema(description = "Its first server, if that is an absolute URL.")
          @Nullable String baseUrl,
      @Schema(
              description =
                  "Its GET operations, which are picked by path. Each has a summary, which may be empty, and the name that its stream gets. Those that list records are worth ticking by default.")
          List<Endpoint> endpoints) {}

  @Schema(description = "The endpoints to make streams of.")
  public record OpenApiSelection(
      @Schema(description = "The OpenAPI file's text.") String document,
      @Schema(description = "The picked paths.") List<String> paths,
      @Schema(description = "In place of the file's first server.") @Nullable String baseUrl) {}
}
