package dev.headwater.server.api;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.headwater.server.api.DraftApi.Draft;
import dev.headwater.server.api.DraftApi.SentRequest;
import dev.headwater.tools.curl.Placeholder;
import dev.headwater.tools.draft.openapi.OpenApiDraft;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** One line of a draft's progress. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@Schema(
    description =
        "One line of a draft's progress. The last is drafted, imported, incomplete or failed.",
    oneOf = {
      DraftEvent.DraftStartedEvent.class,
      DraftEvent.SentEvent.class,
      DraftEvent.DraftedEvent.class,
      DraftEvent.ImportedEvent.class,
      DraftEvent.IncompleteEvent.class,
      DraftEvent.DraftFailedEvent.class
    })
public sealed interface DraftEvent {
  @JsonTypeName("started")
  @Schema(description = "Drafting has begun.")
  record DraftStartedEvent(@Schema(description = "What to stop the probes by.") String runId)
      implements DraftEvent {}

  @JsonTypeName("sent")
  @Schema(description = "A request has been answered.")
  record SentEvent(SentRequest request) implements DraftEvent {}

  @JsonTypeName("drafted")
  @Schema(description = "The proposals are ready.")
  record DraftedEvent(Draft draft) implements DraftEvent {}

  @JsonTypeName("imported")
  @Schema(description = "The manifest of an OpenAPI file's endpoints is ready.")
  record ImportedEvent(OpenApiDraft draft) implements DraftEvent {}

  @JsonTypeName("incomplete")
  @Schema(description = "Nothing was sent, since the command names variables or files.")
  record IncompleteEvent(
      @Schema(description = "Those that have no value yet.") List<Placeholder> missing)
      implements DraftEvent {}

  @JsonTypeName("failed")
  @Schema(description = "The request could not be sent, or got no response.")
  record DraftFailedEvent(@Schema(description = "The cause and the cure.") String message)
      implements DraftEvent {}
}
