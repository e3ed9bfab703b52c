package dev.headwater.server.runs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.headwater.airbyte.Messages;
import dev.headwater.airbyte.ProtocolWriter;
import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.run.CursorStart;
import dev.headwater.run.Doubt;
import dev.headwater.run.Exchange;
import dev.headwater.run.Listener;
import dev.headwater.run.Origin;
import dev.headwater.run.Problem;
import dev.headwater.run.Secrets;
import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.RunApi.DiscoveredStream;
import dev.headwater.server.api.RunApi.HttpExchange;
import dev.headwater.server.api.RunApi.LogLevel;
import dev.headwater.server.api.RunApi.MessageKind;
import dev.headwater.server.api.RunApi.RunOutcome;
import dev.headwater.server.api.RunApi.TemplateValue;
import dev.headwater.server.api.RunEvent;
import dev.headwater.server.editing.ManifestFile;
import dev.headwater.streams.Stream;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.io.ByteArrayOutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns what the engine does into events, one at a time and in order. */
final class Reporter implements Listener {
  private static final int MAX_TEMPLATE_VALUE_LENGTH = 2_000;
  private static final int MAX_OUTPUT_MB = 128;

  private final ManifestFile file;
  private final ActiveRun run;
  private final Consumer<RunEvent> events;
  private final long began = System.nanoTime();
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
  private final ProtocolWriter protocol = new ProtocolWriter(printed, Clock.systemUTC(), false);
  private final SliceLog slices = new SliceLog(this::emit);
  private final Map<String, StreamFindings> streams = new LinkedHashMap<>();
  private final Map<Location, @Nullable Object> templates = new LinkedHashMap<>();
  private final Secrets secrets;
private final Masking masking;
  private Map<String, Node> startingStates = Map.of();
  private long characters;
  private boolean finished;

  Reporter(ManifestFile file, ActiveRun run, Secrets secrets, Consumer<RunEvent> events) { this.file = file; this.run = run; this.secrets = secrets; this.masking = new Masking(secrets); this.events = events; }

  synchronized void startingFrom(Map<String, Node> states) {
    startingStates = states;
  }

  @Override
  public synchronized void log(Level level, String message) {
    String text = secrets.mask(message);
    protocol.log(level, text);
    relay(MessageKind.LOG);
    emit(
        new RunEvent.LogEvent(
            LogLevel.valueOf(level.name()), file.shorten(text), elapsedMs()));
  }

  @Override
  public synchronized void planned(
      String stream, List<List<String>> primaryKey, String cursorField) {
    streams.put(stream, new StreamFindings(stream, primaryKey, cursorField));
  }

  @Override
  public synchronized void status(String stream, Status status) {
    protocol.status(stream, status);
    relay(MessageKind.TRACE);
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
    slices.started(origin, secrets);
  }

  @Override
  public synchronized void exchanged(Origin origin, Exchange exchange) {
    HttpExchange http =
        masking.exchange(exchange, origin.purpose() == Origin.Purpose.AUTHENTICATION);
    count(http.responseBody() == null ? 0 : http.responseBody().text().length());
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
    relay(MessageKind.TRACE);
    emit(new RunEvent.EstimateEvent(stream, records));
  }

  @Override
  public synchronized void limitReached(String stream, String limit) {
    slices.limitReached(limit);
    protocol.limitReached(stream, limit);
    relay(MessageKind.LOG);
    emit(new RunEvent.LimitEvent(stream, limit));
  }

  @Override
  public synchronized void doubted(Doubt doubt) {
    log(Level.WARN, doubt.message());
    emit(describe(doubt, file));
  }

  static RunEvent.DoubtEvent describe(Doubt doubt, ManifestFile file) {
    return new RunEvent.DoubtEvent(
        doubt.stream(),
        doubt.code().toString(),
        file.shorten(doubt.evidence()),
        doubt.cure(),
        file.position(doubt.location()));
  }

  @Override
  public synchronized void record(String stream, Map<String, @Nullable Object> data) {
    protocol.record(stream, data);
    // The writer holds records back until their page ends.
    protocol.pageRead(Origin.CONNECTOR, 0, 0);
    relay(MessageKind.RECORD, stream, Json.print(data));
    findingsOf(stream).observe(data);
  }

  @Override
  public synchronized void state(String stream, Map<String, @Nullable Object> state) {
    protocol.state(stream, state);
    relay(MessageKind.STATE, stream, Json.print(state));
    checkpoint(stream, state, false);
  }

  
  @Override
  public synchronized void configChanged(Map<String, @Nullable Object> changed) {
    
    protocol.configChanged(Values.objectOrEmpty(secrets.maskValue(changed)));
    relay(MessageKind.CONTROL);
  }

  @Override
  public synchronized void failed(String stream, Problem problem) {
    slices.cutShort("the slice failed");
    protocol.failed(stream, problem);
    relay(MessageKind.TRACE);
    emitFailure(stream, problem);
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
    protocol.write(Messages.connectionStatus(problem));
    relay(MessageKind.CONNECTION_STATUS);
    if (problem != null) {
      emitFailure("", problem);
    }
  }

  synchronized void discovered(List<Stream.Description> found) {
    protocol.write(Messages.catalog(found));
    relay(MessageKind.CATALOG);
    emit(
        new RunEvent.CatalogEvent(
            found.stream()
                .map(
                    stream ->
                        new DiscoveredStream(
                            stream.name(),
                            Json.print(stream.schema()),
                            stream.primaryKey(),
                            stream.cursorField().isEmpty() ? null : stream.cursorField()))
                .toList()));
  }

  /** Sends the last events. Whatever a thread that is still unwinding reports later is dropped. */
  synchronized void finish(RunOutcome outcome) {
    String exceededLimit = outcome == RunOutcome.CANCELLED ? run.exceededLimit() : null;
    if (outcome == RunOutcome.CANCELLED) {
      slices.cutShort(requireNonNullElse(exceededLimit, "the run was cancelled"));
    }
    if (exceededLimit != null) {
      emit(
          new RunEvent.FailureEvent(
              null,
              exceededLimit + "; lower its limits, or run it with the command line",
              null,
              null));
    }
    emit(new RunEvent.TemplatesEvent(templateValues()));
    streams.values().forEach(findings -> emit(findings.summary()));
    emit(
        new RunEvent.FinishedEvent(
            exceededLimit == null ? outcome : RunOutcome.FAILED, elapsedMs()));
    finished = true;
  }

  /** This waits for the stream's cursor, which knows how to read the time in the state. */
  private void announceStartingState(String stream) {
    Node state = startingStates.get(stream);
    if (state != null && !findingsOf(stream).hasState()) {
      checkpoint(stream, Values.objectOrEmpty(state.value()), true);
    }
  }

  private void checkpoint(String stream, Map<String, @Nullable Object> state, boolean starting) {
    String json = Json.print(state);
    String resume =
        "[{\"type\":\"STREAM\",\"stream\":{\"stream_descriptor\":{\"name\":%s},\"stream_state\":%s}}]"
            .formatted(Json.print(stream), json);
    findingsOf(stream).checkpoint(resume);
    count(2L * json.length());
    emit(
        new RunEvent.CheckpointEvent(
            stream, starting, json, slices.timeIn(stream, state), slices.lastOf(stream), resume));
  }

  private List<TemplateValue> templateValues() {
    List<TemplateValue> values = new ArrayList<>();
    templates.forEach(
        (place, value) -> {
          if (file.holds(place)) {
            String json = Json.print(secrets.maskValue(value));
            values.add(
                new TemplateValue(
                    place.line(), place.column(), Masking.cut(json, MAX_TEMPLATE_VALUE_LENGTH)));
          }
        });
    return values;
  }

  private StreamFindings findingsOf(String stream) {
    return requireNonNull(streams.get(stream), stream);
  }

  private void emitFailure(String stream, Problem problem) {
    Location place = problem.location();
    String prefix = place + ": ";
    String message =
        problem.message().startsWith(prefix)
            ? problem.message().substring(prefix.length())
            : problem.message();
    emit(
        new RunEvent.FailureEvent(
            stream.isEmpty() ? null : stream,
            file.shorten(message),
            place == null ? null : file.position(place),
            problem.stackTrace().isEmpty() ? null : problem.stackTrace()));
  }

  private void relay(MessageKind kind) {
    relay(kind, null, null);
  }

  private void relay(MessageKind kind, @Nullable String stream, @Nullable String data) {
    String line = printed.toString(UTF_8).stripTrailing();
    printed.reset();
    if (!line.isEmpty()) {
      count(2L * line.length());
      emit(new RunEvent.MessageEvent(kind, line, stream, data));
    }
  }

  /** Events wait in memory for a slow browser, so their total is bounded. */
  private void count(long more) {
    characters += more;
    if (characters > MAX_OUTPUT_MB << 20) {
      run.stop("the run was stopped at the server's limit of " + MAX_OUTPUT_MB + " MB of results");
    }
  }

  private void emit(RunEvent event) {
    if (!finished) {
      events.accept(event);
    }
  }

  private long elapsedMs() {
    return Duration.ofNanos(System.nanoTime() - began).toMillis();
  }
}
