package dev.headwater.server.drafts;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.http.Response;
import dev.headwater.run.Exchange;
import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.DraftApi.Draft;
import dev.headwater.server.api.DraftApi.DraftChoices;
import dev.headwater.server.api.DraftApi.OpenApiFile;
import dev.headwater.server.api.DraftApi.OpenApiOutline;
import dev.headwater.server.api.RunApi.HttpExchange;
import dev.headwater.server.api.WorkspaceApi.ConnectorSummary;
import dev.headwater.server.runs.ActiveRun;
import dev.headwater.server.runs.ExchangeView;
import dev.headwater.server.runs.RunPool;
import dev.headwater.server.workspace.DemoConnector;
import dev.headwater.server.workspace.Environments;
import dev.headwater.server.workspace.ManifestStore;
import dev.headwater.server.workspace.Workspace;
import dev.headwater.tools.draft.ApiSample;
import dev.headwater.tools.draft.Drafter;
import dev.headwater.tools.draft.OpenApiImport;
import dev.headwater.tools.draft.PastedRequest;
import dev.headwater.tools.draft.ProposedConnector;
import dev.headwater.tools.draft.ProposedConnector.Topic;
import dev.headwater.value.NestedValues;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Drafts hold credentials, so they stay in memory until a connector is made of them. */
@Singleton
public final class Drafts {
  private static final int MAX_DRAFTS = 16;

  private record Kept(ApiSample sample, HttpExchange http, ProposedConnector proposed) {}

  private final RunPool pool;
  private final Workspace workspace;
  private final ManifestStore manifests;
  private final Environments environments;
  private final DemoConnector demo;
  private final Map<String, Kept> kept = new LinkedHashMap<>();

  Drafts(
      RunPool pool,
      Workspace workspace,
      ManifestStore manifests,
      Environments environments,
      DemoConnector demo) {
    this.pool = pool;
    this.workspace = workspace;
    this.manifests = manifests;
    this.environments = environments;
    this.demo = demo;
  }

  public Draft create(String command) {
    PastedRequest pasted = Drafter.parse(command);
    long start = System.nanoTime();
    try (ActiveRun run = pool.start();
        Response response = run.fetch(pasted.request(), pasted.secrets())) {
      Exchange exchange =
          new Exchange(pasted.request(), response, "", Duration.ofNanos(System.nanoTime() - start));
      return propose(
          UUID.randomUUID().toString(),
          Drafter.sample(pasted, response),
          new ExchangeView(pasted.secrets()).of(exchange, false),
          new DraftChoices(List.of(), null, null));
    }
  }

  public Draft revise(String id, DraftChoices choices) {
    Kept draft = find(id);
    return propose(id, draft.sample(), draft.http(), choices);
  }

  /** Creates a connector with the draft's test values, and its manifest unless another is given. */
  public ConnectorSummary adopt(String id, String name, @Nullable String text) {
    ProposedConnector proposed = find(id).proposed();
    ConnectorSummary created = manifests.create(name, text == null ? proposed.text() : text);
    environments.store(
        name,
        Environments.DEFAULT,
        NestedValues.flatten(proposed.values()),
        proposed.secretInputs().stream().map(List::of).collect(Collectors.toSet()));
    synchronized (this) {
      kept.remove(id);
    }
    return created;
  }

  public OpenApiOutline outline(OpenApiFile file) {
    OpenApiImport api = Drafter.openApi(file.document());

    return new OpenApiOutline(
        api.title(), workspace.freeName(api.title()), api.server(), api.endpoints());
  }

  private Draft propose(String id, ApiSample sample, HttpExchange http, DraftChoices choices) {
    Map<Topic, String> chosen = new HashMap<>();
    choices.choices().forEach(choice -> chosen.put(choice.topic(), choice.proposal()));
    ProposedConnector proposed =
        sample.propose(
            chosen,
            requireNonNullElse(choices.streamName(), ""),
            requireNonNullElse(choices.cursorParameter(), ""),
            demo.info().url());
    synchronized (this) {
      kept.put(id, new Kept(sample, http, proposed));
      if (kept.size() > MAX_DRAFTS) {
        kept.remove(kept.keySet().iterator().next());
      }
    }
    return new Draft(
        id,
        workspace.freeName(proposed.name()),
        proposed.streamName(),
        http,
        proposed.questions(),
        proposed.records(),
        proposed.secretInputs(),
        proposed.notes(),
        proposed.text());
  }

  private synchronized Kept find(String id) {
    Kept draft = kept.get(id);
    if (draft == null) {
      throw ApiException.notFound("This draft is gone. Send the request again.");
    }
    return draft;
  }
}
