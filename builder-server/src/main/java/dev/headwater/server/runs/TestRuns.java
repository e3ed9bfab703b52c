package dev.headwater.server.runs;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.RunApi.ReadLimits;
import dev.headwater.server.api.RunApi.RunRequest;
import dev.headwater.server.api.RunApi.TestReadRequest;
import dev.headwater.server.api.RunEvent;
import dev.headwater.server.workspace.Environments;
import dev.headwater.server.workspace.Workspace;
import io.smallrye.mutiny.Multi;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the text in the editor with a connector's test values. */
@Singleton
public record TestRuns(
    Workspace workspace, Environments environments, RunPool pool, RecentReads reads) {
  public static final ReadLimits DEFAULT_LIMITS = new ReadLimits(1_000, 10, 10);
  public static final ReadLimits HIGHEST_LIMITS = new ReadLimits(50_000, 1_000, 1_000);

  public Multi<RunEvent> read(String connector, TestReadRequest request, boolean offline) {
    ReadLimits limits = requireNonNullElse(request.limits(), DEFAULT_LIMITS);
    requireWithin("records", limits.records(), HIGHEST_LIMITS.records());
    requireWithin("pages", limits.pages(), HIGHEST_LIMITS.pages());
    requireWithin("slices", limits.slices(), HIGHEST_LIMITS.slices());
    RunAction.Read read =
        new RunAction.Read(
            requireNonNullElse(request.streams(), List.of()),
            limits,
            requireNonNullElse(request.state(), ""));
    RunInput input = input(connector, request.text(), request.environment());
    List<String> streams = read.streams();
    return start(
        input, read, offline ? reads.offline(connector, streams) : reads.live(connector, streams));
  }

  public Multi<RunEvent> start(String connector, RunRequest request, RunAction action) {
    return start(
        input(connector, request.text(), request.environment()), action, ReadRecorder.NONE);
  }

  RunInput input(String connector, String text, @Nullable String environment) {
    String name = environments.require(connector, environment);
    return new EditorInput(environments, connector, name, workspace.file(connector), text);
  }

  private Multi<RunEvent> start(RunInput input, RunAction action, ReadRecorder recorder) {
    return pool.stream(
        (run, events) -> new Execution(input, run, recorder, events).execute(action));
  }

  static void requireWithin(String name, int limit, int highest) {
    if (limit < 1 || limit > highest) {
      throw ApiException.invalid(
          "The limit on %s must be from 1 to %d, not %d.".formatted(name, highest, limit));
    }
  }
}
