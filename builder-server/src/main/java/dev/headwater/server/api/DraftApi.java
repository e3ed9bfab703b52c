package dev.headwater.server.api;

import dev.headwater.server.api.RunApi.HttpExchange;
import dev.headwater.tools.curl.Placeholder;
import dev.headwater.tools.draft.Login;
import dev.headwater.tools.draft.ProposedConnector.Question;
import dev.headwater.tools.draft.ProposedConnector.Topic;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** Ways to a first manifest. */
public final class DraftApi {
  private DraftApi() {}

  @Schema(description = "A request to learn an API from.")
  public record DraftRequest(
      @Schema(description = "A URL or a cURL command.") String command,
      @Schema(
              description =
                  "The most requests that may follow the first, from 0 to 25. By default 25.")
          @Nullable Integer maxProbes,
      @Schema(description = "Whether a POST that does not look like a query may be repeated.")
          @Nullable Boolean repeatPost,
      @Schema(
              description =
                  "What the command's variables and files hold. The server never reads its own.")
          @Nullable List<PlaceholderValue> values,
      @Schema(description = "A credential to send in place of the command's own.")
          @Nullable Login login) {
    public DraftRequest(String command) {
      this(command, null, null, null, null);
    }
  }

  @Schema(
      description = "The value of a variable, the content of a file, or the output of a command.")
  public record PlaceholderValue(Placeholder placeholder, String value) {}

  @Schema(description = "A request that a draft has sent.")
  public record SentRequest(
      @Schema(description = "0 for the user's own request, then 1 and up for the probes.")
          int number,
      @Schema(description = "What it was to find out.") String purpose,
      HttpExchange http) {}

  @Schema(
      description =
          "A connector proposed from a request and its probes. The server keeps its credentials until it is created.")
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
      @Schema(description = "The manifest that the chosen proposals make.") String text,
      @Schema(description = "The requests that followed the first. Long responses are cut.")
          List<SentRequest> probes,
      @Schema(description = "Whether the request is a POST that is repeated only with repeatPost.")
          boolean needsConsent,
      @Schema(description = "Whether the request had a credential, which a 401 has then refused.")
          boolean hadCredentials) {}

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
          @Nullable String cursorParameter,
      @Schema(
              description =
                  "The parameter that takes the page's number, offset, token or key, in place of the proposed one.")
          @Nullable String pageParameter,
      @Schema(
              description =
                  "The field or header that holds the next page's token, URL or key, in place of the proposed one.")
          @Nullable String pageField) {
    public DraftChoices(
        List<Choice> choices, @Nullable String streamName, @Nullable String cursorParameter) {
      this(choices, streamName, cursorParameter, null, null);
    }
  }
}
