package dev.headwater.server.runs;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.document.Node;
import dev.headwater.run.Secrets;
import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.RunApi.ReadLimits;
import dev.headwater.server.api.RunApi.RunRequest;
import dev.headwater.server.api.RunApi.TestReadRequest;
import dev.headwater.server.api.RunEvent;
import dev.headwater.server.editing.ManifestFile;
import dev.headwater.server.workspace.Environments;
import dev.headwater.server.workspace.Workspace;
import dev.headwater.tools.infer.DatetimeFormats;
import dev.headwater.value.NestedValues;
import io.smallrye.mutiny.Multi;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs the text in the editor with a connector's test values. */
@Singleton
public final class TestRuns {
  public static final ReadLimits DEFAULT_LIMITS = new ReadLimits(1_000, 10, 10);
  public static final ReadLimits HIGHEST_LIMITS = new ReadLimits(50_000, 1_000, 1_000);

  private final Workspace workspace;
  private final Environments environments;
  private final RunPool pool;
  private final RecentReads reads;

  TestRuns(Workspace workspace, Environments environments, RunPool pool, RecentReads reads) {
    this.reads = reads;
    this.workspace = workspace;
    this.environments = environments;
    this.pool = pool;
  }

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
    RunInput input = input(connector, new RunRequest(request.text(), request.environment()));
    List<String> streams = read.streams();
    return start(
        input, read, offline ? reads.offline(connector, streams) : reads.live(connector, streams));
  }

  public Multi<RunEvent> start(String connector, RunRequest request, RunAction action) {
    return start(input(connector, request), action, ReadRecorder.NONE);
  }

  RunInput input(String connector, RunRequest request) {
    return new EditorInput(
        connector,
        environments.require(connector, request.environment()),
        workspace.file(connector),
        request.text());
  }

  private Multi<RunEvent> start(RunInput input, RunAction action, ReadRecorder recorder) {
    return pool.stream((run, events) -> Execution.run(input, action, run, recorder, events));
  }

  static void requireWithin(String name, int limit, int highest) {
    if (limit < 1 || limit > highest) {
      throw ApiException.invalid(
          "The limit on %s must be from 1 to %d, not %d.".formatted(name, highest, limit));
    }
  }

  private final class EditorInput implements RunInput {
    private final String connector;
    private final String environment;
    private final ManifestFile file;
    private final String text;

    EditorInput(String connector, String environment, ManifestFile file, String text) {
      this.connector = connector;
      this.environment = environment;
      this.file = file;
      this.text = text;
    }

    @Override
    public ManifestFile file() {
      return file;
    }

    @Override
    public Node document() {
      return file.parse(text);
    }

    @Override
    public Node.Mapping config() {
      return environments.read(connector, environment);
    }

    @Override
    public List<@Nullable Object> hiddenValues(Map<String, @Nullable Object> config) {
      return environments.hiddenValues(connector, config, text);
    }

    /** Saves new tokens and their expiry, but nothing that a manifest still being typed made up. */
    @Override
    public void configChanged(
        Map<String, @Nullable Object> before,
        Map<String, @Nullable Object> after,
        Secrets secrets) {
      Map<List<String>, @Nullable Object> old = NestedValues.flatten(before);
      Map<List<String>, @Nullable Object> changed = NestedValues.flatten(after);
      changed.entrySet().removeIf(leaf -> Objects.equals(old.get(leaf.getKey()), leaf.getValue()));
      Set<List<String>> tokens =
          changed.keySet().stream()
              .filter(path -> secrets.occurIn(String.valueOf(changed.get(path))))
              .collect(Collectors.toSet());
      changed
          .entrySet()
          .removeIf(
              leaf ->
                  !tokens.contains(leaf.getKey()) && DatetimeFormats.of(leaf.getValue()) == null);
      if (!tokens.isEmpty()) {
        environments.store(connector, environment, changed, tokens);
      }
    }
  }
}
