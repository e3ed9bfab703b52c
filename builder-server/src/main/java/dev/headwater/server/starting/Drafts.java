package dev.headwater.server.starting;

import dev.headwater.http.Response;
import dev.headwater.server.api.Refusal;
import dev.headwater.server.api.StartApi.Draft;
import dev.headwater.server.api.StartApi.DraftChoices;
import dev.headwater.server.api.WorkspaceApi.ConnectorSummary;
import dev.headwater.server.guard.AddressRule;
import dev.headwater.server.runs.Slots;
import dev.headwater.server.workspace.Demo;
import dev.headwater.server.workspace.Environments;
import dev.headwater.server.workspace.Leaves;
import dev.headwater.server.workspace.Workspace;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The latest samples. They hold credentials, so they stay in memory until a connector is made. */
@Singleton
public final class Drafts {
  private static final int MAX_DRAFTS = 16;

  private record Kept(Sample sample, Blueprint blueprint) {}

  private final Slots slots;
  private final Workspace workspace;
  private final Environments environments;
  private final Demo demo;
  private final Map<String, Kept> kept = new LinkedHashMap<>();

  Drafts(Slots slots, Workspace workspace, Environments environments, Demo demo) {
    this.slots = slots;
    this.workspace = workspace;
    this.environments = environments;
    this.demo = demo;
  }

  public Draft create(String command) {
    PastedRequest pasted = new PastedRequest(Curl.parse(command));
    long start = System.nanoTime();
    Sample sample;
    try (Slots.Slot slot = slots.take();
        Response response = slot.fetch(pasted.request(), pasted.secrets())) {
      sample = new Sample(pasted, response, Duration.ofNanos(System.nanoTime() - start));
    }
    return propose(UUID.randomUUID().toString(), sample, new DraftChoices(List.of(), null, null));
  }

  public Draft revise(String id, DraftChoices choices) {
    return propose(id, find(id).sample(), choices);
  }

  /** Creates a connector with the draft's test values, and its manifest unless another is given. */
  public ConnectorSummary adopt(String id, String name, @Nullable String text) {
    Blueprint blueprint = find(id).blueprint();
    ConnectorSummary created = workspace.create(name, text == null ? blueprint.text() : text);
    environments.store(
        name,
        Environments.DEFAULT,
        Leaves.of(blueprint.values()),
        blueprint.secretInputs().stream().map(List::of).collect(Collectors.toSet()));
    synchronized (this) {
      kept.remove(id);
    }
    return created;
  }

  private Draft propose(String id, Sample sample, DraftChoices choices) {
    Sample.Outcome outcome = sample.propose(choices, demo.info().url());
    synchronized (this) {
      kept.put(id, new Kept(sample, outcome.blueprint()));
      if (kept.size() > MAX_DRAFTS) {
        kept.remove(kept.keySet().iterator().next());
      }
    }
    String host = sample.url().host();
    String site =
        AddressRule.isLiteral(host) || !host.contains(".")
            ? outcome.streamName()
            : host.replaceFirst("^(api|www|app)\\.(?=.*\\.)", "").replaceFirst("\\.[^.]*$", "");
    return new Draft(
        id,
        workspace.freeName(site),
        outcome.streamName(),
        sample.http(),
        outcome.questions(),
        outcome.records(),
        outcome.blueprint().secretInputs(),
        sample.notes(),
        outcome.blueprint().text());
  }

  private synchronized Kept find(String id) {
    Kept draft = kept.get(id);
    if (draft == null) {
      throw Refusal.notFound("This draft is gone. Send the request again.");
    }
    return draft;
  }
}
