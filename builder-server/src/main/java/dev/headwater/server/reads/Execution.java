package dev.headwater.server.reads;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Suppliers;
import dev.headwater.airbyte.MessageListener;
import dev.headwater.document.Node;
import dev.headwater.engine.Connector;
import dev.headwater.engine.GeneratedStream;
import dev.headwater.engine.Limits;
import dev.headwater.engine.Manifest;
import dev.headwater.engine.Outcome;
import dev.headwater.engine.ReadRequest;
import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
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
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Performs one action on the calling thread, from its started event to its finished one. */
public final class Execution {
  private final RunInput input;
  private final ActiveRun run;
  private final Secrets secrets = new Secrets();
  private final RunOutput output;
  private final MessageListener messages;
  private final SliceTimeline timeline;
  private final StreamSummaries summaries = new StreamSummaries();
  private final StateUse stateUse = new StateUse();
  private final RunReporter reporter;

  public Execution(RunInput input, ActiveRun run, RunObserver observer) {
    this.input = input;
    this.run = run;
    output = new RunOutput(run, secrets, observer);
    messages = new MessageListener(output::message);
    timeline = new SliceTimeline(input.file(), secrets, output);
    reporter = new RunReporter(input.file(), secrets, output);
    run.observeWaits(reporter::waiting);
    run.observePreparation(step -> output.event(new RunEvent.PreparationEvent(step)));
  }

  /** Reads the streams, or all if none is named, from a state in any form that the CLI takes. */
  public void read(List<String> streams, ReadLimits limits, String state, ReadRecorder recorder) {
    read(streams, limits, () -> StartingStates.read(streams, state, Map.of()), recorder);
  }

  void read(
      List<String> streams,
      ReadLimits limits,
      Supplier<StartingStates> given,
      ReadRecorder recorder) {
    Supplier<StartingStates> states = Suppliers.memoize(given::get);
    Supplier<ReadRequest> request =
        () ->
            ReadRequest.ALL
                .withOnly(streams)
                .withStates(states.get().byStream())
                .withLimits(new Limits(limits.records(), limits.pages(), limits.slices()));
    execute(
        recorder,
        connector -> connector.read(request.get()),
        connector -> {
          timeline.resumeFrom(states.get().byStream());
          stateUse.begin(states.get());
          Outcome outcome = connector.read(request.get());
          if (outcome != Outcome.CANCELLED) {
            stateUse.report(output);
            boolean failed = outcome == Outcome.FAILED || reporter.sawErrorInAnswer();
            recorder.keep(run.id(), request.get(), failed, secrets);
          }
          return RunOutcome.valueOf(outcome.name());
        });
  }

  public void check(ReadRecorder recorder) {
    execute(
        recorder,
        Connector::check,
        connector -> {
          Problem problem = connector.check();
          messages.checked(problem);
          if (problem != null) {
            reporter.failed("", problem);
          }
          return problem == null ? RunOutcome.COMPLETE : RunOutcome.FAILED;
        });
  }

  public void discover(ReadRecorder recorder) {
    execute(
        recorder,
        Connector::discover,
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
        Connector::generatedStreams,
        connector -> {
          receiver.accept(connector.generatedStreams());
          return RunOutcome.COMPLETE;
        });
  }

  /**
   * Closes the run before the last event, so that whoever sees that may start another.
   *
   * @param trial sends the requests of the action and reports nothing
   */
  private void execute(
      ReadRecorder recorder, Consumer<Connector> trial, Function<Connector, RunOutcome> action) {
    RunOutcome outcome;
    try (run) {
      run.enter();
      output.event(new RunEvent.StartedEvent(run.id()));
      outcome = attempt(recorder, trial, action);
    } finally {
      recorder.release();
    }
    if (outcome == RunOutcome.CANCELLED) {
      String limit = run.exceededLimit();
      timeline.cutShort(requireNonNullElse(limit, "the run was cancelled"));
      if (limit != null) {
        String cure = run.isStoppedForNow() ? "try again later" : "lower its limits";
        String message =
            "%s; %s, or run it with the command line".formatted(input.file().shorten(limit), cure);
        output.event(new RunEvent.FailureEvent(null, message, null, null));
        outcome = RunOutcome.FAILED;
      }
    }
    reporter.reportTemplates();
    summaries.report(timeline, stateUse, output);
    output.event(new RunEvent.FinishedEvent(outcome, output.elapsedMs()));
  }

  private RunOutcome attempt(
      ReadRecorder recorder, Consumer<Connector> trial, Function<Connector, RunOutcome> action) {
    List<Listener> listeners =
        List.of(messages, timeline, summaries, stateUse, reporter, new DecodingTurn(run));
    try {
      Manifest manifest = run.load(input.file(), input.document());
      Node.Mapping config = input.config();
      String source = recorder.choose(manifest, config, trial);
      if (source != null) {
        output.event(new RunEvent.ReplayEvent(source));
      }
      Connector.Builder builder = run.connector(input, manifest, config, secrets).impatient();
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
}
