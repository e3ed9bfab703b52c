package dev.headwater.server.runs;

import dev.headwater.airbyte.SavedStates;
import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.engine.Connector;
import dev.headwater.engine.Limits;
import dev.headwater.engine.Manifest;
import dev.headwater.engine.Outcome;
import dev.headwater.engine.ReadRequest;
import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.run.Problem;
import dev.headwater.run.Secrets;
import dev.headwater.server.api.RunApi.RunOutcome;
import dev.headwater.server.api.RunEvent;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Collections;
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
  private final RunReporter reporter;

  private Execution(RunInput input, ActiveRun run, ReadRecorder recorder, RunObserver observer) {
    this.input = input;
    this.run = run;
    this.recorder = recorder;
    this.reporter = new RunReporter(input.file(), run, secrets, observer);
  }

  /** Closes the run before the last event, so that whoever sees that may start another run. */
  public static void run(RunInput input, RunAction action, ActiveRun run, RunObserver observer) {
    run(input, action, run, ReadRecorder.NONE, observer);
  }

  static void run(
      RunInput input,
      RunAction action,
      ActiveRun run,
      ReadRecorder recorder,
      RunObserver observer) {
    Execution execution = new Execution(input, run, recorder, observer);
    RunOutcome outcome;
    try (run) {
      run.enter();
      observer.event(new RunEvent.StartedEvent(run.id()));
      outcome = execution.attempt(action);
    } finally {
      recorder.release();
    }
    execution.reporter.finish(outcome);
  }

  private RunOutcome attempt(RunAction action) {
    try {
      Manifest manifest = input.file().load(input.document());
      Node.Mapping config = input.config();
      Connector.Builder builder =
          run.connector(input, manifest, config, secrets).listener(reporter);
      try (Connector connector = recorder.connect(builder, manifest, config, secrets)) {
        return perform(action, connector);
      }
    } catch (Cancelled cancelled) {
      return RunOutcome.CANCELLED;
    } catch (RuntimeException | VirtualMachineError thrown) {
      return reporter.broke(thrown);
    }
  }

  private RunOutcome perform(RunAction action, Connector connector) {
    if (action instanceof RunAction.Read read) {
      Map<String, Node> states = states(read);
      reporter.startingFrom(states);
      Limits limits =
          new Limits(read.limits().records(), read.limits().pages(), read.limits().slices());
      ReadRequest request =
          ReadRequest.ALL.withOnly(read.streams()).withStates(states).withLimits(limits);
      Outcome outcome = connector.read(request);
      if (outcome != Outcome.CANCELLED) {
        recorder.keep(run.id(), request, secrets);
      }
      return RunOutcome.valueOf(outcome.name());
    } else if (action instanceof RunAction.Check) {
      Problem problem = connector.check();
      reporter.checked(problem);
      return problem == null ? RunOutcome.COMPLETE : RunOutcome.FAILED;
    } else if (action instanceof RunAction.Generate generate) {
      generate.receiver().accept(connector.generatedStreams());
    } else {
      reporter.discovered(connector.discover());
    }
    return RunOutcome.COMPLETE;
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
