package dev.headwater.server.runs;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.airbyte.MessageListener;
import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.engine.Connector;
import dev.headwater.engine.Limits;
import dev.headwater.engine.Manifest;
import dev.headwater.engine.Outcome;
import dev.headwater.engine.ReadRequest;
import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.protocol.SavedStates;
import dev.headwater.run.Listener;
import dev.headwater.run.Problem;
import dev.headwater.secret.Secrets;
import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.RunApi.DiscoveredStream;
import dev.headwater.server.api.RunApi.RunOutcome;
import dev.headwater.server.api.RunEvent;
import dev.headwater.streams.Stream;
import dev.headwater.value.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Performs an action on the calling thread, from its started event to its finished one. */
public final class Execution {
  private static final String STATE_FILE = "state";
  private static final Set<String> STATE_MESSAGE_KEYS = Set.of("type", "stream", "global", "data");

  private final RunInput input;
  private final ActiveRun run;
  private final ReadRecorder recorder;
  private final Secrets secrets = new Secrets();
  private final RunOutput output;
  private final MessageListener messages;
  private final SliceTimeline timeline;
  private final StreamSummaries summaries = new StreamSummaries();
  private final RunReporter reporter;

  Execution(RunInput input, ActiveRun run, ReadRecorder recorder, RunObserver observer) {
    this.input = input;
    this.run = run;
    this.recorder = recorder;
    output = new RunOutput(run, secrets, observer);
    messages = new MessageListener(output::message, false);
    timeline = new SliceTimeline(input.file(), secrets, output);
    reporter = new RunReporter(input.file(), secrets, output);
  }

  public static void run(RunInput input, RunAction action, ActiveRun run, RunObserver observer) {
    new Execution(input, run, ReadRecorder.NONE, observer).execute(action);
  }

  /** Closes the run before the last event, so that whoever sees that may start another. */
  void execute(RunAction action) {
    RunOutcome outcome;
    try (run) {
      run.enter();
      output.event(new RunEvent.StartedEvent(run.id()));
      outcome = attempt(action);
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

  private RunOutcome attempt(RunAction action) {
    List<Listener> listeners = List.of(messages, timeline, summaries, reporter);
    try {
      Manifest manifest = input.file().load(input.document());
      Node.Mapping config = input.config();
      Connector.Builder builder = run.connector(input, manifest, config, secrets);
      listeners.forEach(builder::listener);
      try (Connector connector = recorder.connect(builder, manifest, config, secrets)) {
        return perform(action, connector);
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

  private RunOutcome perform(RunAction action, Connector connector) {
    if (action instanceof RunAction.Read read) {
      Map<String, Node> states = states(read);
      timeline.resumeFrom(states);
      Limits limits =
          new Limits(read.limits().records(), read.limits().pages(), read.limits().slices());
      ReadRequest request =
          ReadRequest.ALL.withOnly(read.streams()).withStates(states).withLimits(limits);
      Outcome outcome = connector.read(request);
      if (outcome != Outcome.CANCELLED) {
        recorder.keep(run.id(), request, secrets);
      }
      return RunOutcome.valueOf(outcome.name());
    } else if (action instanceof RunAction.CheckConfig) {
      Problem problem = connector.check();
      messages.checked(problem);
      if (problem != null) {
        reporter.failed("", problem);
        return RunOutcome.FAILED;
      }
    } else if (action instanceof RunAction.Generate generate) {
      generate.receiver().accept(connector.generatedStreams());
    } else {
      List<Stream.Description> streams = connector.discover();
      messages.discovered(streams);
      output.event(new RunEvent.CatalogEvent(streams.stream().map(Execution::describe).toList()));
    }
    return RunOutcome.COMPLETE;
  }

  private static DiscoveredStream describe(Stream.Description stream) {
    String cursor = stream.cursorField().isEmpty() ? null : stream.cursorField();
    return new DiscoveredStream(
        stream.name(), Json.print(stream.schema()), stream.primaryKey(), cursor);
  }

  private static Map<String, Node> states(RunAction.Read read) {
    if (read.state().isBlank()) {
      return Map.of();
    }
    Node bare = read.streams().size() == 1 ? bareState(read.state(), read.streams().get(0)) : null;
    try {
      return bare != null
          ? Map.of(read.streams().get(0), bare)
          : SavedStates.read(new BufferedReader(new StringReader(read.state())), STATE_FILE);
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
