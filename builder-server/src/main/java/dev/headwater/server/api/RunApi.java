package dev.headwater.server.api;

import dev.headwater.server.api.PythonApi.EditedComponents;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** Test reads, checks, discovery and OAuth. */
public final class RunApi {
  private RunApi() {}

  @Schema(description = "Where a test read stops.")
  public record ReadLimits(
      @Schema(description = "Records of all streams together.") int records,
      @Schema(description = "Pages in each slice.") int pages,
      @Schema(description = "Slices of each stream.") int slices) {
    public static final ReadLimits DEFAULT = new ReadLimits(1_000, 10, 10);
    public static final ReadLimits HIGHEST = new ReadLimits(50_000, 1_000, 1_000);
  }

  @Schema(description = "A check or a discovery to run.")
  public record RunRequest(
      @Schema(description = "The manifest in the editor.") String text,
      @Schema(description = "Whose test values to use. By default config.")
          @Nullable String environment,
      @Schema(
              description =
                  "Whether recorded responses answer in place of the API. By default not.")
          @Nullable Boolean offline,
      @Schema(description = "The components.py in the editor. By default the file.")
          @Nullable EditedComponents components) {
    public RunRequest(String text, @Nullable String environment) {
      this(text, environment, null, null);
    }
  }

  @Schema(description = "A test read to run.")
  public record TestReadRequest(
      @Schema(description = "The manifest in the editor.") String text,
      @Schema(description = "Whose test values to use. By default config.")
          @Nullable String environment,
      @Schema(description = "The streams to read. By default all.") @Nullable List<String> streams,
      @Schema(description = "By default the workspace's defaultLimits.")
          @Nullable ReadLimits limits,
      @Schema(
              description =
                  "Where to resume: an event's resumeState, state messages, saved output or, for one stream, its bare state.")
          @Nullable String state,
      @Schema(
              description =
                  "By stream, a state in any of those forms, which wins over state for that stream.")
          @Nullable Map<String, String> streamStates,
      @Schema(description = "The components.py in the editor. By default the file.")
          @Nullable EditedComponents components) {
    public TestReadRequest(
        String text,
        @Nullable String environment,
        @Nullable List<String> streams,
        @Nullable ReadLimits limits,
        @Nullable String state) {
      this(text, environment, streams, limits, state, null, null);
    }
  }

  @Schema(description = "An OAuth code flow to start.")
  public record AuthorizationRequest(
      @Schema(description = "The manifest in the editor.") String text,
      @Schema(
              description =
                  "Which test values hold the client and get the tokens. By default config.")
          @Nullable String environment,
      @Schema(
              description =
                  "The provider's consent page. By default the consent_url of advanced_auth or of the authenticator.")
          @Nullable String consentUrl,
      @Schema(description = "The scopes, separated by spaces. By default those of the manifest.")
          @Nullable String scope,
      @Schema(
              description =
                  "The keys and indexes that lead to the authenticator, or to its stream, through references. By default the manifest's first.")
          @Nullable List<String> authenticator) {
    public AuthorizationRequest(
        String text,
        @Nullable String environment,
        @Nullable String consentUrl,
        @Nullable String scope) {
      this(text, environment, consentUrl, scope, null);
    }
  }

  @Schema(
      description =
          "A started code flow. An ENVIRONMENTS change follows once the tokens are stored.")
  public record Authorization(
      @Schema(description = "The page to open in a new window.") String url,
      @Schema(description = "The redirect URI that the provider must know.") String redirectUri,
      @Schema(description = "What to ask for its status by.") String id) {}

  @Schema(description = "How far a code flow is. One that expired has FAILED.")
  public enum AuthorizationOutcome {
    WAITING,
    AUTHORIZED,
    FAILED
  }

  @Schema(description = "What has come of a code flow.")
  public record AuthorizationStatus(
      AuthorizationOutcome outcome,
      @Schema(description = "What was stored, or why it failed.") String message) {}

  @Schema(description = "An HTTP header.")
  public record HeaderLine(String name, @Schema(description = "Its value, masked.") String value) {}

  @Schema(description = "A body, masked.")
  public record BodyText(
      @Schema(description = "The text, or its start.") String text,
      @Schema(description = "The size of the whole body.") long bytes,
      @Schema(description = "Whether the text is only the start.") boolean truncated) {}

  @Schema(description = "One request and what came of it, with secrets masked as ****.")
  public record HttpExchange(
      String method,
      String url,
      @Schema(description = "The headers that the manifest adds.") List<HeaderLine> requestHeaders,
      @Schema(description = "The request's body, if it has one.") @Nullable BodyText requestBody,
      @Schema(description = "The status, if a response arrived.") @Nullable Integer status,
      @Schema(description = "Empty if no response arrived.") List<HeaderLine> responseHeaders,
      @Schema(description = "The response's body, if one arrived.") @Nullable BodyText responseBody,
      @Schema(description = "Why no response arrived.") @Nullable String problem,
      @Schema(description = "How long it took.") long elapsedMs,
      @Schema(description = "The request as a command for a POSIX shell.") String curl) {}

  @Schema(description = "What a request is for.")
  public enum Purpose {
    RECORDS,
    PARENT,
    AUTHENTICATION,
    LOOKUP
  }

  @Schema(description = "A protocol message's type.")
  public enum MessageKind {
    RECORD,
    STATE,
    LOG,
    TRACE,
    CONTROL,
    CATALOG,
    CONNECTION_STATUS
  }

  @Schema(description = "A log line's level.")
  public enum LogLevel {
    DEBUG,
    INFO,
    WARN,
    ERROR
  }

  @Schema(
      description = "How a run ended. LIMITED means that a limit was reached and nothing failed.")
  public enum RunOutcome {
    COMPLETE,
    LIMITED,
    FAILED,
    CANCELLED
  }

  @Schema(description = "Which of the read limits is meant.")
  public enum LimitKind {
    RECORDS,
    PAGES,
    SLICES
  }

  @Schema(description = "A cure as a change to one field of a stream.")
  public record FieldChange(
      @Schema(description = "What it does, for a button.") String title,
      @Schema(description = "The keys from the stream's definition to the field.")
          List<String> field,
      @Schema(description = "The field's new value as JSON text.") String value) {}

  @Schema(description = "What a warning is about. ENGINE is any that the engine logs.")
  public enum RunWarningKind {
    ENGINE,
    STATE_UNUSED,
    NOTHING_REQUESTED
  }

  @Schema(description = "The last value of a template.")
  public record TemplateValue(
      @Schema(description = "The line where the template's YAML value starts.") int line,
      @Schema(description = "The column where it starts.") int column,
      @Schema(description = "The value as JSON text, masked, and cut after 2,000 characters.")
          String json) {}

  @Schema(description = "What is wrong with a stream's records.")
  public enum WarningKind {
    NO_PRIMARY_KEY,
    MISSING_PRIMARY_KEY,
    DUPLICATE_PRIMARY_KEY,
    MISSING_CURSOR
  }

  @Schema(description = "A finding about a stream's records.")
  public record RecordWarning(
      WarningKind kind, @Schema(description = "The finding and the cure.") String message) {}

  @Schema(description = "A stream of the catalog.")
  public record DiscoveredStream(
      String name,
      @Schema(description = "Its JSON Schema as JSON text.") String schema,
      @Schema(description = "The paths of its key's fields.") List<List<String>> primaryKey,
      @Schema(description = "Its cursor, if it is incremental.") @Nullable String cursorField) {}
}
