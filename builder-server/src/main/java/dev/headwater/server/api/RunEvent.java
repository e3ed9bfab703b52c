package dev.headwater.server.api;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.headwater.server.api.RunApi.DiscoveredStream;
import dev.headwater.server.api.RunApi.FieldChange;
import dev.headwater.server.api.RunApi.HttpExchange;
import dev.headwater.server.api.RunApi.LimitKind;
import dev.headwater.server.api.RunApi.LogLevel;
import dev.headwater.server.api.RunApi.MessageKind;
import dev.headwater.server.api.RunApi.Purpose;
import dev.headwater.server.api.RunApi.RecordWarning;
import dev.headwater.server.api.RunApi.RunOutcome;
import dev.headwater.server.api.RunApi.RunWarningKind;
import dev.headwater.server.api.RunApi.TemplateValue;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * One line of a run's output. Users' data is JSON text inside strings, so that it keeps its digits.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@Schema(
    description = "One line of a run's output. The first is started and the last is finished.",
    oneOf = {
      RunEvent.StartedEvent.class,
      RunEvent.MessageEvent.class,
      RunEvent.LogEvent.class,
      RunEvent.CursorEvent.class,
      RunEvent.SliceEvent.class,
      RunEvent.ExchangeEvent.class,
      RunEvent.PageEvent.class,
      RunEvent.PagingStoppedEvent.class,
      RunEvent.CheckpointEvent.class,
      RunEvent.EstimateEvent.class,
      RunEvent.LimitEvent.class,
      RunEvent.DoubtEvent.class,
      RunEvent.WarningEvent.class,
      RunEvent.RotationEvent.class,
      RunEvent.WaitEvent.class,
      RunEvent.PreparationEvent.class,
      RunEvent.ReplayEvent.class,
      RunEvent.FailureEvent.class,
      RunEvent.TemplatesEvent.class,
      RunEvent.SummaryEvent.class,
      RunEvent.CatalogEvent.class,
      RunEvent.FinishedEvent.class
    })
public sealed interface RunEvent {
  @JsonTypeName("started")
  @Schema(description = "The run has begun.")
  record StartedEvent(@Schema(description = "What to cancel it by.") String runId)
      implements RunEvent {}

  @JsonTypeName("message")
  @Schema(
      description =
          "A line of the protocol, as the command line prints it. Only CONTROL differs: its secrets are masked.")
  record MessageEvent(
      @Schema(description = "Its type.") MessageKind kind,
      @Schema(description = "The line, without its line break.") String line,
      @Schema(description = "With RECORD and STATE, the stream.") @Nullable String stream,
      @Schema(description = "With RECORD and STATE, the record or the stream's state as JSON text.")
          @Nullable String data)
      implements RunEvent {}

  @JsonTypeName("log")
  @Schema(description = "A log line.")
  record LogEvent(
      LogLevel level,
      @Schema(description = "Its text, masked.") String message,
      @Schema(description = "The time since the run began.") long atMs)
      implements RunEvent {}

  @JsonTypeName("cursor")
  @Schema(
      description =
          "Where a datetime cursor begins: once for a stream, or once for each partition. Times are ISO 8601.")
  record CursorEvent(
      @Schema(description = "The selected stream.") String stream,
      @Schema(description = "The stream being read for it: the same, or a parent.") String reading,
      @Schema(description = "The cursor field.") String field,
      @Schema(description = "The manifest's start_datetime.") String start,
      @Schema(description = "The cursor in the starting state, if that has one.")
          @Nullable String saved,
      @Schema(
              description =
                  "Where reading begins. If that is before saved, the span between them is the lookback.")
          String from)
      implements RunEvent {}

  @JsonTypeName("slice")
  @Schema(description = "A slice begins.")
  record SliceEvent(
      @Schema(description = "Counts the run's slices from 1.") int id,
      @Schema(description = "The selected stream.") String stream,
      @Schema(description = "The stream being read for it: the same, or a parent.") String reading,
      @Schema(description = "The partition as JSON text; {} if there is none.") String partition,
      @Schema(description = "The cursor's window as JSON text; {} if there is none.") String window,
      @Schema(description = "The window's start in ISO 8601, if it is a time.")
          @Nullable String start,
      @Schema(description = "The window's end in ISO 8601, if it is a time.") @Nullable String end)
      implements RunEvent {}

  @JsonTypeName("exchange")
  @Schema(
      description =
          "A request was answered, or failed. A token call shows its keys, with their values masked.")
  record ExchangeEvent(
      @Schema(description = "Counts the run's requests from 1.") int id,
      @Schema(description = "The stream being read, if any.") @Nullable String reading,
      @Schema(description = "What it is for.") Purpose purpose,
      @Schema(description = "The id of its slice.") @Nullable Integer slice,
      @Schema(description = "Counts the slice's pages from 1, for RECORDS and PARENT.")
          @Nullable Integer page,
      @Schema(description = "0 for a first attempt, 1 for the first retry.") int retry,
      @Schema(description = "When it was sent, as the time since the run began.") long atMs,
      @Schema(description = "The request and the response.") HttpExchange http)
      implements RunEvent {}

  @JsonTypeName("page")
  @Schema(description = "A page has been read. Its records came before this.")
  record PageEvent(
      @Schema(description = "The id of its slice.") int slice,
      @Schema(description = "Counts the slice's pages from 1.") int page,
      @Schema(description = "The id of its request, unless it came from the cache.")
          @Nullable Integer exchange,
      @Schema(description = "Records found at the record path.") long extracted,
      @Schema(description = "Records that a filter dropped.") long filtered,
      @Schema(description = "Records passed on.") long emitted)
      implements RunEvent {}

  @JsonTypeName("pagingStopped")
  @Schema(description = "Why a slice has no further page.")
  record PagingStoppedEvent(@Schema(description = "The id of the slice.") int slice, String reason)
      implements RunEvent {}

  @JsonTypeName("checkpoint")
  @Schema(
      description =
          "A state that a read can resume from. It never covers a slice that was cut short.")
  record CheckpointEvent(
      String stream,
      @Schema(
              description =
                  "True for the state that the read was given, which comes before any slice.")
          boolean starting,
      @Schema(description = "The stream's state as JSON text.") String state,
      @Schema(description = "The cursor in it in ISO 8601, if it has a single time.")
          @Nullable String cursor,
      @Schema(description = "The id of the stream's last slice before it.")
          @Nullable Integer afterSlice,
      @Schema(description = "What to send as state to read again from here.") String resumeState)
      implements RunEvent {}

  @JsonTypeName("estimate")
  @Schema(
      description =
          "How many records the API says that a stream has, for a progress bar. It needs the retriever's total_count, and grows as slices begin.")
  record EstimateEvent(
      String stream, @Schema(description = "The records in the slices begun so far.") long records)
      implements RunEvent {}

  @JsonTypeName("limit")
  @Schema(description = "A limit cut a stream short.")
  record LimitEvent(
      String stream,
      @Schema(description = "The limit in words, such as 100 records.") String limit,
      @Schema(description = "Which limit it is.") LimitKind kind,
      @Schema(description = "Its number.") long amount)
      implements RunEvent {}

  @JsonTypeName("doubt")
  @Schema(
      description =
          "Evidence that a stream lacks rows. It comes once for a stream and a code. Unless it is a hint, it is logged too.")
  record DoubtEvent(
      @Schema(description = "The selected stream.") String stream,
      @Schema(description = "Its kind, such as more-pages.") String code,
      @Schema(description = "What the responses showed, masked.") String evidence,
      @Schema(description = "What to change.") String cure,
      @Schema(description = "The place to change.") Position position,
      @Schema(description = "The stream that it is about: the selected one, or a parent.")
          String reading,
      @Schema(description = "The cure as a change to that stream, if one is known.")
          @Nullable FieldChange change)
      implements RunEvent {}

  @JsonTypeName("warning")
  @Schema(description = "Something other than a doubt that makes a run's results questionable.")
  record WarningEvent(
      RunWarningKind kind,
      @Schema(description = "The stream, if it is one stream's.") @Nullable String stream,
      @Schema(description = "What happened, masked, without the place.") String message,
      @Schema(description = "The place at fault.") @Nullable Position position)
      implements RunEvent {}

  @JsonTypeName("rotation")
  @Schema(
      description =
          "A new refresh token is stored, though its authenticator has no refresh_token_updater.")
  record RotationEvent(@Schema(description = "The authenticator.") Position position)
      implements RunEvent {}

  @JsonTypeName("wait")
  @Schema(description = "The run begins to wait, as for a retry or a rate limit.")
  record WaitEvent(
      @Schema(description = "Why, masked.") String cause,
      @Schema(description = "How long.") long durationMs)
      implements RunEvent {}

  @JsonTypeName("preparation")
  @Schema(
      description = "A Python environment is being made. The run's time stands still meanwhile.")
  record PreparationEvent(
      @Schema(description = "The step that begins. It is absent once the work has ended.")
          @Nullable String step)
      implements RunEvent {}

  @JsonTypeName("replay")
  @Schema(description = "The run is offline. It comes before any request.")
  record ReplayEvent(@Schema(description = "What answers, such as a saved test.") String source)
      implements RunEvent {}

  @JsonTypeName("failure")
  @Schema(description = "An error. A failed check is one too.")
  record FailureEvent(
      @Schema(description = "The stream, if it is one stream's.") @Nullable String stream,
      @Schema(description = "The cause and the cure, masked, without the place.") String message,
      @Schema(description = "The place at fault.") @Nullable Position position,
      @Schema(description = "Only for a fault in Headwater itself.") @Nullable String stackTrace)
      implements RunEvent {}

  @JsonTypeName("templates")
  @Schema(description = "What the templates last gave. It comes once, near the end.")
  record TemplatesEvent(
      @Schema(description = "One for each template that ran.") List<TemplateValue> values)
      implements RunEvent {}

  @JsonTypeName("summary")
  @Schema(description = "What a test read learned of one stream. It comes near the end.")
  record SummaryEvent(
      String stream,
      @Schema(description = "How many records it emitted.") long records,
      @Schema(
              description =
                  "Whether it was read to its end, so that its last state covers everything.")
          boolean stateComplete,
      @Schema(description = "Whether it went on from a state that it was given.") boolean resumed,
      @Schema(description = "Its last checkpoint, to send as state.") @Nullable String resumeState,
      @Schema(description = "The JSON Schema of the records as JSON text, if there were any.")
          @Nullable String inferredSchema,
      @Schema(description = "Findings about its key and cursor.") List<RecordWarning> warnings)
      implements RunEvent {}

  @JsonTypeName("catalog")
  @Schema(description = "What a discovery found.")
  record CatalogEvent(List<DiscoveredStream> streams) implements RunEvent {}

  @JsonTypeName("finished")
  @Schema(description = "The run has ended. A check passed if its outcome is COMPLETE.")
  record FinishedEvent(
      @Schema(description = "How.") RunOutcome outcome,
      @Schema(description = "How long it took.") long elapsedMs)
      implements RunEvent {}
}
