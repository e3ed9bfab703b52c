package dev.headwater.server.reads;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.airbyte.MessageListener;
import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.engine.Connector;
import dev.headwater.engine.GeneratedStream;
import dev.headwater.engine.Limits;
import dev.headwater.engine.Manifest;
import dev.headwater.engine.Outcome;
import dev.headwater.engine.ReadRequest;
import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.protocol.SavedStates;
import dev.headwater.protocol.StreamDescription;
import dev.headwater.run.Listener;
import dev.headwater.run.Problem;
import dev.headwater.secret.Secrets;
import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.RunApi.DiscoveredStream;
import dev.headwater.server.api.RunApi.ReadLimits;
import dev.headwater.server.api.RunApi.RunOutcome;
import dev.headwater.server.api.RunEvent;
import dev.headwater.server.recorded.ReadRecorder;
import dev.headwater.server.runs.ActiveRun;
import dev.headwater.server.runs.RunInput;
import dev.headwater.value.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Performs one action on the calling thread, from its started event to its finished one. */
public final class Execution {
  private static final String STATE_FILE = "state";
  private static final Set<String> STATE_MESSAGE_KEYS = Set.of("type", "stream", "global", "data");

  private final RunInput input;
  private final ActiveRun run;
  private final Secrets secrets = new Secrets();
  private final RunOutput output;
  private final MessageListener messages;
  private final SliceTimeline timeline;
  private final StreamSummaries summaries = new StreamSummaries();
  private final RunReporter reporter;

  public Execution(RunInput input, ActiveRun run, RunObserver observer) {
    this.input = input;
    this.run = run;
    output = new RunOutput(run, secrets, observer);
    messages = new MessageListener(output::message);
    timeline = new SliceTimeline(input.file(), secrets, output);
    reporter = new RunReporter(input.file(), secrets, output);
  }

  /** Reads the streams, or all if none is named, from a state in any form that the CLI takes. */
  public void read(List<String> streams, ReadLimits limits, String state, ReadRecorder recorder) {
    execute(
        recorder,
        connector -> {
          Map<String, Node> states = states(state, streams);
          timeline.resumeFrom(states);
          ReadRequest request =
              ReadRequest.ALL
                  .withOnly(streams)
                  .withStates(states)
                  .withLimits(new Limits(limits.records(), limits.pages(), limits.slices()));
          Outcome outcome = connector.read(request);
          if (outcome != Outcome.CANCELLED) {
            recorder.keep(run.id(), request, secrets);
          }
          return RunOutcome.valueOf(outcome.name());
        });
  }

  public void check() {
    execute(
        ReadRecorder.NONE,
        connector -> {
          Problem problem = connector.check();
          messages.checked(problem);
          if (problem != null) {
            reporter.failed("", problem);
          }
          return problem == null ? RunOutcome.COMPLETE : RunOutcome.FAILED;
        });
  }

  public void discover() {
    execute(
        ReadRecorder.NONE,
        connector -> {
          List<StreamDescription> streams = connector.discover();
          messages.discovered(streams);
          output.event(
              new RunEvent.CatalogEvent(streams.stream().map(Execution::describe).toList()));
          return RunOutcome.COMPLETE;
        });
  }

  /** Hands over the streams that the dynamic streams make. */
  public void generate(Consumer<List<GeneratedStream>> receiver) {
    execute(
        ReadRecorder.NONE,
        connector -> {
          receiver.accept(connector.generatedStreams());
          return RunOutcome.COMPLETE;
        });
  }

  /** Closes the run before the last event, so that whoever sees that may start another. */
  private void execute(ReadRecorder recorder, Function<Connector, RunOutcome> action) {
    RunOutcome outcome;
    try (run) {
      run.enter();
      output.event(new RunEvent.StartedEvent(run.id()));
      outcome = attempt(recorder, action);
    } finally {
      recorder.release();
    }
    if (outcome == RunOutcome.CANCELLED) {
      String limit = run.exceededLimit();
      timeline.cutShort(requireNonNullElse(limit, "the run was cancelled"));
      if (limit != null) {
        String message = limit + "; lower its limits, or run it with the command line";
        output.event(new RunEvent.FailureEvent(null, message, null, null));
        outcome = RunOutcome.FAILED;
      }
    }
    reporter.reportTemplates();
    summaries.report(timeline, output);
    output.event(new RunEvent.FinishedEvent(outcome, output.elapsedMs()));
  }

  private RunOutcome attempt(ReadRecorder recorder, Function<Connector, RunOutcome> action) {
    List<Listener> listeners = List.of(messages, timeline, summaries, reporter);
    try {
      Manifest manifest = input.manifest();
      Node.Mapping config = input.config();
      Connector.Builder builder = run.connector(input, manifest, config, secrets);
      listeners.forEach(builder::listener);
      try (Connector connector = recorder.connect(builder, manifest, config, secrets)) {
        return action.apply(connector);
      }
    } catch (Cancelled cancelled) {
      return RunOutcome.CANCELLED;
    } catch (RuntimeException | VirtualMachineError thrown) {
      Throwable cause =
          thrown instanceof ApiException
              ? Failure.system(null, String.valueOf(thrown.getMessage()))
              : thrown;
      Problem problem = Problem.of(cause, secrets);
      listeners.forEach(listener -> listener.failed("", problem));
      return RunOutcome.FAILED;
    }
  }

  private static DiscoveredStream describe(StreamDescription stream) {
    String cursor = stream.cursorField().isEmpty() ? null : stream.cursorField();
    return new DiscoveredStream(
        stream.name(), Json.print(stream.schema()), stream.primaryKey(), cursor);
  }

  private static Map<String, Node> states(String state, List<String> streams) {
    if (state.isBlank()) {
      return Map.of();
    }
    Node bare = streams.size() == 1 ? bareState(state, streams.get(0)) : null;
    try {
      return bare != null
          ? Map.of(streams.get(0), bare)
          : SavedStates.read(new BufferedReader(new StringReader(state)), STATE_FILE);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  /** The text as one stream's own state, or null if it is in one of the forms that name streams. */
  private static @Nullable Node bareState(String text, String stream) {
    try {
      return Documents.parseJson(text, STATE_FILE, 1) instanceof Node.Mapping state
              && state.get(stream) == null
              && Collections.disjoint(state.entries().keySet(), STATE_MESSAGE_KEYS)
              && !state.entries().values().stream().allMatch(Node.Mapping.class::isInstance)
          ? state
          : null;
    } catch (Failure severalLines) {
      return null;
    }
  }
}
