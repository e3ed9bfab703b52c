package dev.headwater.server.runs;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.document.Node;
import dev.headwater.run.Daemons;
import dev.headwater.run.Secrets;
import dev.headwater.server.api.Refusal;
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
import io.smallrye.mutiny.operators.multi.processors.UnicastProcessor;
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
  private final Slots slots;
  private final RecentReads reads;

  TestRuns(Workspace workspace, Environments environments, Slots slots, RecentReads reads) {
    this.reads = reads;
    this.workspace = workspace;
    this.environments = environments;
    this.slots = slots;
  }

  public Multi<RunEvent> read(String connector, TestReadRequest request, boolean offline) {
    ReadLimits limits = requireNonNullElse(request.limits(), DEFAULT_LIMITS);
    requireWithin("records", limits.records(), HIGHEST_LIMITS.records());
    requireWithin("pages", limits.pages(), HIGHEST_LIMITS.pages());
    requireWithin("slices", limits.slices(), HIGHEST_LIMITS.slices());
    Action.Read read =
        new Action.Read(
            requireNonNullElse(request.streams(), List.of()),
            limits,
            requireNonNullElse(request.state(), ""));
    Job job = job(connector, new RunRequest(request.text(), request.environment()));
    List<String> streams = read.streams();
    return start(
        job, read, offline ? reads.offline(connector, streams) : reads.live(connector, streams));
  }

  public Multi<RunEvent> start(String connector, RunRequest request, Action action) {
    return start(job(connector, request), action, Tape.NONE);
  }

  Job job(String connector, RunRequest request) {
    return new EditorJob(
        connector,
        environments.require(connector, request.environment()),
        workspace.file(connector),
        request.text());
  }

  private Multi<RunEvent> start(Job job, Action action, Tape tape) {
    Slots.Slot slot = slots.take();
    UnicastProcessor<RunEvent> events = UnicastProcessor.create();
    inBackground(
        () -> {
          try {
            Execution.run(job, action, slot, tape, events::onNext);
          } finally {
            events.onComplete();
          }
        });
    return events.onCancellation().invoke(slot::cancel);
  }

  static void inBackground(Runnable run) {
    Daemons.named("headwater-run").newThread(run).start();
  }

  static void requireWithin(String name, int limit, int highest) {
    if (limit < 1 || limit > highest) {
      throw Refusal.invalid(
          "The limit on %s must be from 1 to %d, not %d.".formatted(name, highest, limit));
    }
  }

  private final class EditorJob implements Job {
    private final String connector;
    private final String environment;
    private final ManifestFile file;
    private final String text;

    EditorJob(String connector, String environment, ManifestFile file, String text) {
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
