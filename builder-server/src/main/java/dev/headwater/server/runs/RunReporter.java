package dev.headwater.server.runs;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.headwater.airbyte.MessageListener;
import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.protocol.Checkpoint;
import dev.headwater.protocol.StreamId;
import dev.headwater.run.CursorStart;
import dev.headwater.run.Doubt;
import dev.headwater.run.Exchange;
import dev.headwater.run.Listener;
import dev.headwater.run.Origin;
import dev.headwater.run.Problem;
import dev.headwater.run.Secrets;
import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.RunApi.HttpExchange;
import dev.headwater.server.api.RunApi.LogLevel;
import dev.headwater.server.api.RunApi.RunOutcome;
import dev.headwater.server.api.RunEvent;
import dev.headwater.server.editing.ManifestFile;
import dev.headwater.streams.Stream;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns what the engine does into events, one at a time and in order. */
final class RunReporter implements Listener {

  private final ManifestFile file;
  private final ActiveRun run;
  private final RunOutput output;
  private final MessageListener protocol;
  private final SliceLog slices;
  private final long began = System.nanoTime();
  private final Map<String, StreamFindings> streams = new LinkedHashMap<>();
  private final Map<Location, @Nullable Object> templates = new LinkedHashMap<>();
  private final Secrets secrets;
  private final Masking masking;
  private Map<String, Node> startingStates = Map.of();

  RunReporter(ManifestFile file, ActiveRun run, Secrets secrets, RunObserver observer) {
    this.file = file;
    this.run = run;
    this.secrets = secrets;
    this.masking = new Masking(secrets);
    output = new RunOutput(run, observer);
    protocol = new MessageListener(output::message, false);
    slices = new SliceLog(output, secrets);
  }

  synchronized void startingFrom(Map<String, Node> states) {
    startingStates = states;
  }

  @Override
  public synchronized void log(Level level, String message) {
    String text = secrets.mask(message);
    protocol.log(level, text);
    output.event(
        new RunEvent.LogEvent(LogLevel.valueOf(level.name()), file.shorten(text), elapsedMs()));
  }

  @Override
  public synchronized void planned(
      String stream, List<List<String>> primaryKey, String cursorField) {
    streams.put(stream, new StreamFindings(stream, primaryKey, cursorField));
  }

  @Override
  public synchronized void status(String stream, Status status) {
    protocol.status(stream, status);
    if (status == Status.COMPLETE || status == Status.INCOMPLETE) {
      slices.streamEnded();
    }
    StreamFindings findings = streams.get(stream);
    if (findings != null && status == Status.COMPLETE) {
      findings.complete();
    }
  }

  @Override
  public synchronized void cursorStarted(Origin origin, CursorStart start) {
    slices.cursorStarted(origin, start);
    if (origin.purpose() == Origin.Purpose.RECORDS) {
      announceStartingState(origin.stream());
    }
  }

  @Override
  public synchronized void sliceStarted(Origin origin) {
    if (origin.purpose() == Origin.Purpose.RECORDS) {
      announceStartingState(origin.stream());
    }
    slices.started(origin);
  }

  @Override
  public synchronized void exchanged(Origin origin, Exchange exchange) {
    HttpExchange http =
        masking.exchange(exchange, origin.purpose() == Origin.Purpose.AUTHENTICATION);

    slices.exchanged(origin, exchange, http, Math.max(0, elapsedMs() - http.elapsedMs()));
  }

  @Override
  public synchronized void pageRead(Origin origin, long extracted, long kept) {
    slices.pageRead(origin, extracted, kept);
  }

  @Override
  public synchronized void pagingStopped(Origin origin, String reason) {
    slices.stopped(origin, file.shorten(reason));
  }

  @Override
  public synchronized void rendered(Location template, @Nullable Object value) {
    templates.put(template, value);
  }

  @Override
  public synchronized void estimated(String stream, long records) {
    protocol.estimated(stream, records);
    output.event(new RunEvent.EstimateEvent(stream, records));
  }

  @Override
  public synchronized void limitReached(String stream, String limit) {
    slices.limitReached(limit);
    protocol.limitReached(stream, limit);
    output.event(new RunEvent.LimitEvent(stream, limit));
  }

  @Override
  public synchronized void doubted(Doubt doubt) {
    log(Level.WARN, doubt.message());
    output.event(RunEvents.doubt(doubt, file));
  }

  @Override
  public synchronized void record(String stream, Map<String, @Nullable Object> data) {
    protocol.record(stream, data);

    findingsOf(stream).observe(data);
  }

  @Override
  public synchronized void state(String stream, Map<String, @Nullable Object> state) {
    protocol.state(stream, state);
    checkpoint(stream, state, false);
  }

  @Override
  public synchronized void configChanged(Map<String, @Nullable Object> changed) {

    protocol.configChanged(Values.objectOrEmpty(secrets.maskValue(changed)));
  }

  @Override
  public synchronized void failed(String stream, Problem problem) {
    slices.cutShort("the slice failed");
    protocol.failed(stream, problem);
    output.event(RunEvents.failure(stream, problem, file));
  }

  synchronized RunOutcome broke(Throwable thrown) {
    if (thrown instanceof Failure failure) {
      failed(
          "",
          new Problem(
              failure.kind(),
              secrets.mask(String.valueOf(failure.getMessage())),
              failure.location(),
              ""));
    } else {
      StringWriter trace = new StringWriter();
      thrown.printStackTrace(new PrintWriter(trace));
      String message =
          thrown instanceof ApiException refusal
              ? refusal.error().message()
              : "Headwater failed unexpectedly: " + thrown;
      failed(
          "",
          new Problem(
              Failure.Kind.SYSTEM_ERROR,
              secrets.mask(message),
              null,
              thrown instanceof ApiException ? "" : secrets.mask(trace.toString())));
    }
    return RunOutcome.FAILED;
  }

  synchronized void checked(@Nullable Problem problem) {
    protocol.checked(problem);
    if (problem != null) {
      output.event(RunEvents.failure("", problem, file));
    }
  }

  synchronized void discovered(List<Stream.Description> found) {
    protocol.discovered(found);
    output.event(RunEvents.catalog(found));
  }

  synchronized void finish(RunOutcome outcome) {
    String exceededLimit = outcome == RunOutcome.CANCELLED ? run.exceededLimit() : null;
    if (outcome == RunOutcome.CANCELLED) {
      slices.cutShort(requireNonNullElse(exceededLimit, "the run was cancelled"));
    }
    if (exceededLimit != null) {
      output.event(
          new RunEvent.FailureEvent(
              null,
              exceededLimit + "; lower its limits, or run it with the command line",
              null,
              null));
    }
    templates.keySet().removeIf(place -> !file.holds(place));
    output.event(RunEvents.templates(templates, secrets));
    streams.values().forEach(findings -> output.event(findings.summary()));
    output.event(
        new RunEvent.FinishedEvent(
            exceededLimit == null ? outcome : RunOutcome.FAILED, elapsedMs()));
  }

  /** This waits for the stream's cursor, which knows how to read the time in the state. */
  private void announceStartingState(String stream) {
    Node state = startingStates.get(stream);
    if (state != null && !findingsOf(stream).hasState()) {
      checkpoint(stream, Values.objectOrEmpty(state.value()), true);
    }
  }

  private void checkpoint(String stream, Map<String, @Nullable Object> state, boolean starting) {
    String resume = Json.print(Checkpoint.of(StreamId.of(stream), state).asStateFile());
    findingsOf(stream).checkpoint(resume);

    output.event(
        new RunEvent.CheckpointEvent(
            stream,
            starting,
            Json.print(state),
            slices.timeIn(stream, state),
            slices.lastOf(stream),
            resume));
  }

  private StreamFindings findingsOf(String stream) {
    return requireNonNull(streams.get(stream), stream);
  }

  private long elapsedMs() {
    return Duration.ofNanos(System.nanoTime() - began).toMillis();
  }
}
